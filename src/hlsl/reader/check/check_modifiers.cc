// Where each modifier may stand, with which others, and on which types.
#include <string_view>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

constexpr Modifiers kSmooth = kLinear | kCentroid | kNoPerspective | kSample;
constexpr Modifiers kPrimitiveKinds =
    kPoint | kLine | kTriangle | kLineAdjacency | kTriangleAdjacency;
constexpr Modifiers kMeshParts = kVertices | kIndices | kPrimitives | kPayload;
constexpr Sites kOnInterpolated = kOnFunction | kOnParameter | kOnField;

bool IsMatrix(const Type& type) { return type.Is(TypeKind::kMatrix) || type.Is(TypeKind::kObject); }
bool IsFloats(const Type& type) { return !type.numeric() || IsFloat(type.basic); }
bool IsView(const Type& type) {
  return type.Is(TypeKind::kObject) ? IsUnorderedAccess(type.object) : !type.numeric();
}

struct Rule {
  Modifier modifier;
  std::string_view name;
  Sites sites;
  Modifiers excludes = 0;
  bool (*suits)(const Type&) = nullptr;
  std::string_view suitable = {};
};

constexpr Rule kRules[] = {
    {kConst, "'const'", kOnDeclaration & ~kOnField},
    {kStatic, "'static'", kOnCallable | kOnVariable, kExtern | kUniform | kExport},
    {kIn, "'in'", kOnParameter},
    {kOut, "'out'", kOnParameter},
    {kInline, "'inline'", kOnCallable},
    {kUniform, "'uniform'", kOnGlobal | kOnParameter,
     kOut | kSmooth | kNoInterpolation | kPrimitiveKinds},
    {kGroupShared, "'groupshared'", kOnGlobal | kOnParameter, kIn | kOut},
    {kRowMajor, "'row_major'", kOnDeclaration, kColumnMajor, IsMatrix, "a matrix"},
    {kColumnMajor, "'column_major'", kOnDeclaration, 0, IsMatrix, "a matrix"},
    {kNoInterpolation, "'nointerpolation'", kOnInterpolated, kSmooth | kPrimitiveKinds},
    {kLinear, "'linear' or 'center'", kOnInterpolated, kPrimitiveKinds},
    {kCentroid, "'centroid'", kOnInterpolated, kPrimitiveKinds},
    {kNoPerspective, "'noperspective'", kOnInterpolated, kPrimitiveKinds},
    {kSample, "'sample'", kOnInterpolated, kPrimitiveKinds},
    {kPrecise, "'precise'", kOnDeclaration},
    {kVolatile, "'volatile'", kOnLocal | kOnType},
    {kExtern, "'extern' or 'shared'", kOnFunction | kOnGlobal},
    {kExport, "'export'", kOnFunction},
    {kUnorm, "'unorm'", kOnDeclaration, kSnorm, IsFloats, "floats"},
    {kSnorm, "'snorm'", kOnDeclaration, 0, IsFloats, "floats"},
    {kGloballyCoherent, "'globallycoherent'", kOnDeclaration, 0, IsView, "a writable resource"},
    {kReorderCoherent, "'reordercoherent'", kOnDeclaration, 0, IsView, "a writable resource"},
    {kPoint, "'point'", kOnParameter, kPrimitiveKinds},
    {kLine, "'line'", kOnParameter, kPrimitiveKinds},
    {kTriangle, "'triangle'", kOnParameter, kPrimitiveKinds},
    {kLineAdjacency, "'lineadj'", kOnParameter, kPrimitiveKinds},
    {kTriangleAdjacency, "'triangleadj'", kOnParameter},
    {kVertices, "'vertices'", kOnParameter, kMeshParts},
    {kIndices, "'indices'", kOnParameter, kMeshParts},
    {kPrimitives, "'primitives'", kOnParameter, kMeshParts},
    {kPayload, "'payload'", kOnParameter},
};

std::string_view NameOfFirst(Modifiers modifiers) {
  const Rule* rule = kRules;
  while ((rule->modifier & modifiers) == 0) ++rule;
  return rule->name;
}

// What is wrong with a declaration's own modifiers, or nothing. `type` is null where a template's
// argument may have chosen it.
std::string FindModifierFault(Modifiers modifiers, Site site, const Type* type) {
  // The commonest modifiers come first, so the loop ends early.
  Modifiers unchecked = modifiers;
  for (const Rule* rule = kRules; unchecked != 0; ++rule) {
    if ((unchecked & rule->modifier) == 0) continue;
    unchecked &= ~rule->modifier;
    if ((rule->sites & site) == 0) return Concat(rule->name, " cannot be on ", DescribeSites(site));
    if (const Modifiers rivals = modifiers & rule->excludes & ~rule->modifier) {
      return Concat(rule->name, " cannot go with ", NameOfFirst(rivals));
    }
    if (rule->suits != nullptr && type != nullptr && !type->Is(TypeKind::kError) &&
        !rule->suits(*type->innermost())) {
      return Concat(rule->name, " is only for ", rule->suitable);
    }
  }
  return {};
}

}  // namespace

void Checker::CheckSomeModifiers(const Decl& decl, Site site, const Type* type) {
  std::string fault =
      FindModifierFault(decl.modifiers, site, context_.scope->in_instance ? nullptr : type);
  if (fault.empty()) return;
  // It is wrong whatever a template's arguments are, so it does not merely rule the template out.
  const ContextChange change(*this);
  context_.substituting = false;
  Error(decl.token, std::move(fault));
}

std::string DescribeSites(Sites sites) {
  struct Row {
    Sites sites;
    std::string_view text;
  };
  // A group comes before its parts.
  constexpr Row kRows[] = {
      {kOnCallable, "a function"},
      {kOnFunction, "a function"},
      {kOnMethod, "a method"},
      {kOnVariable, "a variable"},
      {kOnGlobal, "a global variable"},
      {kOnLocal, "a local variable"},
      {kOnStaticMember, "a static member"},
      {kOnParameter, "a parameter"},
      {kOnField, "a member"},
      {kOnType, "a type"},
      {kOnLoop, "a 'for', 'while' or 'do' loop"},
      {kOnIf, "an 'if'"},
      {kOnSwitch, "a 'switch'"},
  };
  std::string text;
  for (const Row& row : kRows) {
    if ((row.sites & ~sites) != 0) continue;
    sites &= ~row.sites;
    text += Concat(text.empty() ? "" : " or ", row.text);
  }
  return text;
}

}  // namespace umber::hlsl::reader
