#include "hlsl/reader/check/deduction.h"

#include <algorithm>

#include "hlsl/reader/check/name_lookup.h"
#include "hlsl/reader/check/templates.h"

namespace umber::hlsl::reader {
namespace {

// Ordering two templates takes time that is cubic in this. Further holes are not compared.
constexpr size_t kMaxHoles = 32;

TemplateArgument Count(uint32_t count) {
  return {.type = ScalarType(Basic::kInt), .is_value = true, .value = count};
}

// The record, or else its first base, that is an instance of the template.
const Record* FindInstance(const Type* type, const Template* pattern, bool among_bases) {
  if (!type->Is(TypeKind::kRecord)) return nullptr;
  const RecordInfo& record = InfoOf(*type->record);
  if (record.pattern == pattern && !record.stands_for_pattern) return &record;
  for (const Field& field : record.fields) {
    if (!among_bases || !field.is_base) break;
    if (const Record* base = FindInstance(field.type, pattern, true)) return base;
  }
  return nullptr;
}

}  // namespace

Deduction::Deduction(CheckState& state, NameLookup& names, Templates& templates, Decls parameters,
                     Scope* scope, TemplateArguments given)
    : CheckerPart(state),
      names_(names),
      templates_(templates),
      parameters_(parameters),
      scope_(scope),
      given_(given.size()),
      arguments_(parameters.size()) {
  work_.CountProbes(parameters.size());
  std::ranges::copy(given, arguments_.begin());
}

bool Deduction::MatchArgument(size_t position, const Term& pattern, const Type* argument) {
  in_call_ = true;
  is_literal_ = IsLiteral(argument->basic);
  if (is_literal_) {
    const Basic basic = IsFloat(argument->basic) ? Basic::kFloat : Basic::kInt;
    argument = types_.WithBasic(argument, basic);
  }
  return Match(pattern, {argument}, TreePath().Child(position)) || !MentionsOpenParameter(pattern);
}

bool Deduction::Match(const Term& pattern, TemplateArgument actual, TreePath path,
                      Modifiers qualifiers) {
  const Step step(*this, pattern.token);
  if (!step) return false;
  switch (pattern.kind) {
    case TermKind::kModified: {
      qualifiers = pattern.modifiers & (kConst | kVolatile);
      const Modifiers own = (actual.modifiers & kReference) != 0 ? 0 : actual.modifiers;
      if (!in_call_ && (qualifiers & ~own) != 0) return false;
      actual.modifiers &= ~qualifiers;
      return Match(*pattern.base, actual, path, in_call_ ? 0 : qualifiers);
    }
    case TermKind::kIndex: return actual.is_value || MatchArray(pattern, actual, path);
    case TermKind::kName:
      if (pattern.has_arguments) return actual.is_value || MatchInstance(pattern, actual, path);
      if (const std::optional<size_t> position = PositionOf(pattern)) {
        return MatchParameter(*position, actual, path, qualifiers);
      }
      return true;
    default: return true;
  }
}

std::optional<size_t> Deduction::PositionOf(const Term& term) const {
  if (term.kind != TermKind::kName || term.base != nullptr || term.is_global) return std::nullopt;
  if (work_.exhausted()) return std::nullopt;
  work_.CountProbes(parameters_.size());
  const auto found = std::ranges::find(parameters_, term.name, &Decl::symbol);
  if (found == parameters_.end()) return std::nullopt;
  return found - parameters_.begin();
}

bool Deduction::MentionsOpenParameter(const Term& term) const {
  for (const Term* part = &term; part != nullptr; part = part->base) {
    const std::optional<size_t> position = PositionOf(*part);
    if (position && *position >= given_) return true;
    if (std::ranges::any_of(part->items,
                            [&](auto* item) { return MentionsOpenParameter(*item); })) {
      return true;
    }
  }
  return false;
}

bool Deduction::MatchParameter(size_t position, const TemplateArgument& actual, TreePath path,
                               Modifiers qualifiers) {
  if (holes_.size() < kMaxHoles)
    holes_.push_back({path, static_cast<uint32_t>(position), qualifiers});
  TemplateArgument& bound = arguments_[position];
  if (bound.type == nullptr) bound = actual;
  // A literal takes the type that is bound, unless that would drop its fraction.
  const bool literal_fits =
      is_literal_ && (!IsFloat(actual.type->basic) || IsFloat(bound.type->basic));
  if (position < given_ || literal_fits) return true;
  return actual.is_value ? bound.is_value && bound.value == actual.value : bound == actual;
}

bool Deduction::MatchArray(const Term& pattern, TemplateArgument actual, TreePath path) {
  std::vector<const Term*> dimensions;
  const Term* element = &pattern;
  for (; element->kind == TermKind::kIndex; element = element->base) dimensions.push_back(element);
  for (; !dimensions.empty(); dimensions.pop_back()) {
    if (!actual.type->Is(TypeKind::kArray)) return false;
    const Terms size = dimensions.back()->items;
    if (!size.empty() && !Match(*size[0], Count(actual.type->count), path.Child(1))) return false;
    actual.type = actual.type->element;
    path = path.Child(0);
  }
  return Match(*element, actual, path);
}

bool Deduction::MatchInstance(const Term& pattern, const TemplateArgument& actual, TreePath path) {
  const Type* type = actual.type;
  if (const std::optional<size_t> position = PositionOf(pattern)) {
    Template* found = type->Is(TypeKind::kRecord) ? InfoOf(*type->record).pattern : nullptr;
    if (found == nullptr) return false;
    // The template itself counts as a last child.
    const TemplateArguments arguments = type->record->template_arguments;
    return MatchParameter(*position, {templates_.StandIn(*found)}, path.Child(arguments.size())) &&
           MatchAll(pattern.items, arguments, path);
  }
  const Entity* entity = FindPlainly(pattern);
  if (entity == nullptr) return true;

  const Template* named = nullptr;
  const TemplateArgument scalar{ScalarType(type->basic)};
  switch (entity->kind) {
    case EntityKind::kVectorTemplate:
      return type->Is(TypeKind::kVector) &&
             MatchAll(pattern.items, {{scalar, Count(type->count)}}, path);
    case EntityKind::kMatrixTemplate:
      return type->Is(TypeKind::kMatrix) &&
             MatchAll(pattern.items, {{scalar, Count(type->rows), Count(type->count)}}, path);
    case EntityKind::kObjectTemplate: {
      if (!type->Is(entity->object)) return false;
      std::vector<TemplateArgument> arguments(type->arguments.begin(), type->arguments.end());
      for (TemplateArgument& argument : arguments) argument.modifiers = 0;
      return MatchAll(pattern.items, arguments, path);
    }
    case EntityKind::kTypeTemplate: named = entity->pattern; break;
    case EntityKind::kType:
      if (entity->type->Is(TypeKind::kRecord)) named = InfoOf(*entity->type->record).pattern;
      break;
    default: break;
  }
  if (named == nullptr) return true;
  if (named->source.decl->kind == DeclKind::kAlias)
    return MatchAlias(pattern, *named, actual, path);
  const Record* instance = FindInstance(type, named, in_call_);
  return instance != nullptr && MatchAll(pattern.items, instance->template_arguments, path);
}

// Deduces the alias's own parameters, and matches its arguments against those.
bool Deduction::MatchAlias(const Term& pattern, const Template& alias,
                           const TemplateArgument& actual, TreePath path) {
  Deduction inner(state_, names_, templates_, alias.source.decl->header->parameters,
                  alias.source.scope);
  inner.in_call_ = in_call_;
  if (!inner.Match(*alias.source.decl->type, actual, path)) return false;
  for (size_t i = 0; i < pattern.items.size() && i < inner.arguments_.size(); ++i) {
    if (inner.arguments_[i].type == nullptr) continue;
    const auto hole = std::ranges::find(inner.holes_, i, &Hole::parameter);
    const TreePath place = hole != inner.holes_.end() ? hole->path : path;
    if (!Match(*pattern.items[i], inner.arguments_[i], place)) return false;
  }
  return true;
}

bool Deduction::MatchAll(Terms patterns, TemplateArguments actuals, TreePath parent) {
  for (size_t i = 0; i < patterns.size() && i < actuals.size(); ++i) {
    if (!Match(*patterns[i], actuals[i], parent.Child(i))) return false;
  }
  return true;
}

// Null unless the name can be found without knowing the parameters.
const Entity* Deduction::FindPlainly(const Term& name) {
  if (name.base != nullptr && MentionsOpenParameter(*name.base)) return nullptr;
  for (const Term* part = name.base; part != nullptr; part = part->base) {
    if (part->kind != TermKind::kName || part->has_arguments || PositionOf(*part)) return nullptr;
  }
  const ContextChange change(*this, SubstitutionContext(scope_));
  return names_.FindName(name, /*types_only=*/true);
}

}  // namespace umber::hlsl::reader
