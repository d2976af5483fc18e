#include "wgsl/reader/check/stage_io.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "wgsl/reader/builtins/builtin_call.h"

namespace umber::wgsl::reader {
namespace {

using core::kU32;

constexpr uint8_t kVertex = StageBit(Stage::kVertex);
constexpr uint8_t kFragment = StageBit(Stage::kFragment);
constexpr uint8_t kCompute = StageBit(Stage::kCompute);
constexpr uint32_t kMaxClipDistances = 8;

struct BuiltinRule {
  Builtin builtin;
  TypeId type;
  uint8_t input_of;
  uint8_t output_of = 0;
  std::optional<Extension> extension = {};
};

constexpr BuiltinRule kBuiltinRules[] = {
    {Builtin::kVertexIndex, kU32, kVertex},
    {Builtin::kInstanceIndex, kU32, kVertex},
    {Builtin::kClipDistances, core::kVoid, 0, kVertex, Extension::kClipDistances},
    {Builtin::kPosition, core::kVec4F, kFragment, kVertex},
    {Builtin::kFrontFacing, core::kBool, kFragment},
    {Builtin::kFragDepth, core::kF32, 0, kFragment},
    {Builtin::kPrimitiveIndex, kU32, kFragment, 0, Extension::kPrimitiveIndex},
    {Builtin::kSampleIndex, kU32, kFragment},
    {Builtin::kSampleMask, kU32, kFragment, kFragment},
    {Builtin::kLocalInvocationId, core::kVec3U, kCompute},
    {Builtin::kLocalInvocationIndex, kU32, kCompute},
    {Builtin::kGlobalInvocationId, core::kVec3U, kCompute},
    {Builtin::kGlobalInvocationIndex, kU32, kCompute},
    {Builtin::kWorkgroupId, core::kVec3U, kCompute},
    {Builtin::kWorkgroupIndex, kU32, kCompute},
    {Builtin::kNumWorkgroups, core::kVec3U, kCompute},
    {Builtin::kSubgroupInvocationId, kU32, kCompute | kFragment, 0, Extension::kSubgroups},
    {Builtin::kSubgroupSize, kU32, kCompute | kFragment, 0, Extension::kSubgroups},
    {Builtin::kSubgroupId, kU32, kCompute, 0, Extension::kSubgroups},
    {Builtin::kNumSubgroups, kU32, kCompute, 0, Extension::kSubgroups},
};

const BuiltinRule& RuleFor(Builtin builtin) {
  return *std::ranges::find(kBuiltinRules, builtin, &BuiltinRule::builtin);
}

std::string_view NameOf(Builtin builtin) { return core::kBuiltinNames[Index(builtin)]; }

bool CheckBuiltinType(ExpressionBuilder& builder, const IoDeclaration& declaration) {
  const Builtin builtin = declaration.attributes.builtin;
  const BuiltinRule& rule = RuleFor(builtin);
  if (rule.extension &&
      !builder.RequireExtension(*rule.extension, NameOf(builtin), declaration.span)) {
    return false;
  }
  if (builtin != Builtin::kClipDistances) {
    return declaration.type == rule.type ||
           builder.Refuse(declaration.span,
                          Concat("'", NameOf(builtin), "' is a ", builder.Quote(rule.type),
                                 ", not ", builder.Quote(declaration.type)));
  }
  const Type type = builder.types()[declaration.type];
  const bool fits = type.kind == TypeKind::kArray && type.element == core::kF32 &&
                    type.count >= 1 && type.count <= kMaxClipDistances;
  return fits || builder.Refuse(declaration.span,
                                Concat("'clip_distances' is an array of 1 to ", kMaxClipDistances,
                                       " 'f32', not ", builder.Quote(declaration.type)));
}

bool CheckDistinctLocations(ExpressionBuilder& builder, std::span<const IoDeclaration*> located) {
  const auto slot = [](const IoDeclaration* declaration) {
    return std::pair(declaration->attributes.location, declaration->attributes.blend_source);
  };
  const auto in_order = [&](const IoDeclaration* a, const IoDeclaration* b) {
    return slot(a) != slot(b) ? slot(a) < slot(b) : a->span.begin < b->span.begin;
  };
  if (!std::ranges::is_sorted(located, in_order)) std::ranges::sort(located, in_order);
  const auto first = std::ranges::adjacent_find(located, {}, slot);
  if (first == located.end()) return true;
  const IoDeclaration& second = *first[1];
  builder.diagnostics()
      .Error(second.span, Concat("location ", *second.attributes.location, " is already in use"))
      .Note((*first)->span, "it is first used here");
  return false;
}

}  // namespace

bool CheckIoAttributes(ExpressionBuilder& builder, const IoDeclaration& declaration) {
  const core::IoAttributes& attributes = declaration.attributes;
  const Span span = declaration.span;
  if (attributes.invariant && attributes.builtin != Builtin::kPosition) {
    return builder.Refuse(span, "'@invariant' needs '@builtin(position)'");
  }
  if (!attributes.location) {
    if (declaration.has_interpolate)
      return builder.Refuse(span, "'@interpolate' needs '@location'");
    if (attributes.blend_source) return builder.Refuse(span, "'@blend_src' needs '@location(0)'");
    return attributes.builtin == Builtin::kNone || CheckBuiltinType(builder, declaration);
  }
  if (attributes.builtin != Builtin::kNone) {
    return builder.Refuse(span, "'@builtin' and '@location' cannot go together");
  }
  const Type type = builder.types()[declaration.type];
  return (type.scalar_or_vector() && type.scalar != Scalar::kBool) ||
         builder.Refuse(span, Concat("'@location' needs a number or a vector of numbers, not ",
                                     builder.Quote(declaration.type)));
}

bool CheckStructIo(ExpressionBuilder& builder, std::span<const IoDeclaration> members) {
  std::vector<const IoDeclaration*> located;
  const IoDeclaration* blended = nullptr;
  for (const IoDeclaration& member : members) {
    if (!member.attributes.location) continue;
    located.reserve(members.size());
    located.push_back(&member);
    if (member.attributes.blend_source) blended = &member;
  }
  if (blended == nullptr) return CheckDistinctLocations(builder, located);

  const auto is_source = [](const IoDeclaration* member) {
    return member->attributes.location == 0U && member->attributes.blend_source;
  };
  if (located.size() != 2 || !std::ranges::all_of(located, is_source) ||
      located[0]->attributes.blend_source == located[1]->attributes.blend_source) {
    return builder.Refuse(blended->span,
                          "dual-source blending needs '@blend_src(0)' and '@blend_src(1)', both at "
                          "'@location(0)', and no other location");
  }
  return located[0]->type == located[1]->type ||
         builder.Refuse(located[1]->span, "both '@blend_src' members must have the same type");
}

void InterfaceChecker::Refuse(const IoDeclaration& declaration, std::string_view complaint) {
  builder_.diagnostics().Error(declaration.span,
                               Concat("a ", core::kStageNames[Index(stage_)], " shader's ",
                                      is_output_ ? "output " : "input ", complaint));
}

void InterfaceChecker::Add(const IoDeclaration& declaration, uint32_t parameter,
                           std::span<const IoDeclaration> members) {
  if (members.empty()) AddValue(declaration, parameter, std::nullopt);
  values_.reserve(std::max(values_.capacity(), values_.size() + members.size()));
  for (uint32_t i = 0; i < members.size(); ++i) AddValue(members[i], parameter, i);
}

void InterfaceChecker::AddValue(const IoDeclaration& declaration, uint32_t parameter,
                                std::optional<uint32_t> member) {
  if (declaration.attributes.builtin != Builtin::kNone) {
    CheckBuiltin(declaration);
  } else if (declaration.attributes.location) {
    CheckLocation(declaration);
  } else if (builder_.types()[declaration.type].kind == TypeKind::kStruct) {
    Refuse(declaration, "cannot be a struct within a struct");
  } else {
    Refuse(declaration,
           stage_ == Stage::kCompute ? "needs '@builtin'" : "needs '@location' or '@builtin'");
  }
  values_.push_back(
      {declaration.name, declaration.type, parameter, member, declaration.attributes});
  values_.back().attributes.pixel_center =
      declaration.attributes.builtin == Builtin::kPosition && !is_output_;
}

void InterfaceChecker::CheckBuiltin(const IoDeclaration& declaration) {
  const Builtin builtin = declaration.attributes.builtin;
  const BuiltinRule& rule = RuleFor(builtin);
  const uint32_t bit = 1U << Index(builtin);
  if (((is_output_ ? rule.output_of : rule.input_of) & StageBit(stage_)) == 0) {
    Refuse(declaration, Concat("cannot be '", NameOf(builtin), "'"));
  } else if ((builtins_ & bit) != 0) {
    Refuse(declaration, Concat("cannot be '", NameOf(builtin), "' twice"));
  }
  builtins_ |= bit;
}

void InterfaceChecker::CheckLocation(const IoDeclaration& declaration) {
  const bool interpolated = stage_ == (is_output_ ? Stage::kVertex : Stage::kFragment);
  const bool flat = declaration.attributes.interpolation == core::Interpolation::kFlat;
  if (stage_ == Stage::kCompute) {
    Refuse(declaration, "cannot have a '@location'");
  } else if (declaration.attributes.blend_source && (stage_ != Stage::kFragment || !is_output_)) {
    Refuse(declaration, "cannot have '@blend_src'");
  } else if (interpolated && !flat && IsInteger(builder_.types()[declaration.type].scalar)) {
    Refuse(declaration, "that is an integer needs '@interpolate(flat)'");
  }
  located_.push_back(&declaration);
}

std::vector<core::StageValue> InterfaceChecker::Finish(Span entry_point) {
  CheckDistinctLocations(builder_, located_);
  const bool has_position = (builtins_ >> Index(Builtin::kPosition) & 1) != 0;
  if (is_output_ && stage_ == Stage::kVertex && !has_position) {
    builder_.Refuse(entry_point, "a vertex shader must return '@builtin(position)'");
  }
  return std::move(values_);
}

}  // namespace umber::wgsl::reader
