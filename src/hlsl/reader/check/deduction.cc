#include "hlsl/reader/check/deduction.h"

#include <algorithm>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

TemplateArgument Count(uint32_t count) {
  return {.type = ScalarType(Basic::kInt), .is_value = true, .value = count};
}

// The nodes in an argument, down to a depth that no pattern reaches.
uint32_t SizeOf(const TemplateArgument& argument, uint32_t depth = 4) {
  const Type* type = argument.type;
  uint32_t size = 1 + std::popcount(argument.modifiers);
  if (argument.is_value || depth == 0) return size;
  if (type->Is(TypeKind::kVector)) return size + 2;
  if (type->Is(TypeKind::kMatrix)) return size + 3;
  if (type->Is(TypeKind::kArray)) return size + 1 + SizeOf({type->element}, depth - 1);
  for (const TemplateArgument& inner :
       type->Is(TypeKind::kRecord) ? type->record->template_arguments : type->arguments) {
    size += SizeOf(inner, depth - 1);
  }
  return size;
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

Deduction::Deduction(Checker& checker, Decls parameters, Scope* scope, TemplateArguments given)
    : checker_(checker),
      parameters_(parameters),
      scope_(scope),
      given_(given.size()),
      arguments_(parameters.size()) {
  checker.work_.CountProbes(parameters.size());
  std::ranges::copy(given, arguments_.begin());
}

bool Deduction::MatchArgument(const Term& pattern, const Type* argument) {
  in_call_ = true;
  is_literal_ = IsLiteral(argument->basic);
  if (is_literal_) {
    const Basic basic = IsFloat(argument->basic) ? Basic::kFloat : Basic::kInt;
    argument = checker_.types_.WithBasic(argument, basic);
  }
  return Match(pattern, {argument}) || !MentionsOpenParameter(pattern);
}

bool Deduction::Match(const Term& pattern, TemplateArgument actual) {
  const Checker::Step step(checker_, pattern.token);
  if (!step) return false;
  switch (pattern.kind) {
    case TermKind::kModified: {
      const Modifiers qualifiers = pattern.modifiers & (kConst | kVolatile);
      const Modifiers own = (actual.modifiers & kReference) != 0 ? 0 : actual.modifiers;
      if (!in_call_ && (qualifiers & ~own) != 0) return false;
      actual.modifiers &= ~qualifiers;
      return Match(*pattern.base, actual);
    }
    case TermKind::kIndex: return actual.is_value || MatchArray(pattern, actual);
    case TermKind::kName:
      if (pattern.has_arguments) return actual.is_value || MatchInstance(pattern, actual);
      if (const std::optional<size_t> position = PositionOf(pattern)) {
        return MatchParameter(*position, actual);
      }
      return true;
    default: return true;
  }
}

std::optional<size_t> Deduction::PositionOf(const Term& term) const {
  if (term.kind != TermKind::kName || term.base != nullptr || term.is_global) return std::nullopt;
  if (checker_.work_.exhausted()) return std::nullopt;
  checker_.work_.CountProbes(parameters_.size());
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

bool Deduction::MatchParameter(size_t position, const TemplateArgument& actual) {
  const uint64_t bit = uint64_t{1} << position % 64;
  if ((seen_ & bit) == 0) generality_ += SizeOf(actual);
  seen_ |= bit;

  TemplateArgument& bound = arguments_[position];
  if (bound.type == nullptr) bound = actual;
  // A literal takes the type that is bound, unless that would drop its fraction.
  const bool literal_fits =
      is_literal_ && (!IsFloat(actual.type->basic) || IsFloat(bound.type->basic));
  if (position < given_ || literal_fits) return true;
  return actual.is_value ? bound.is_value && bound.value == actual.value : bound == actual;
}

bool Deduction::MatchArray(const Term& pattern, TemplateArgument actual) {
  std::vector<const Term*> dimensions;
  const Term* element = &pattern;
  for (; element->kind == TermKind::kIndex; element = element->base) dimensions.push_back(element);
  for (; !dimensions.empty(); dimensions.pop_back()) {
    if (!actual.type->Is(TypeKind::kArray)) return false;
    const Terms size = dimensions.back()->items;
    if (!size.empty() && !Match(*size[0], Count(actual.type->count))) return false;
    actual.type = actual.type->element;
  }
  return Match(*element, actual);
}

bool Deduction::MatchInstance(const Term& pattern, const TemplateArgument& actual) {
  const Type* type = actual.type;
  if (const std::optional<size_t> position = PositionOf(pattern)) {
    Template* found = type->Is(TypeKind::kRecord) ? InfoOf(*type->record).pattern : nullptr;
    return found != nullptr && MatchParameter(*position, {checker_.StandIn(*found)}) &&
           MatchAll(pattern.items, type->record->template_arguments);
  }
  const Entity* entity = FindPlainly(pattern);
  if (entity == nullptr) return true;

  const Template* named = nullptr;
  const TemplateArgument scalar{ScalarType(type->basic)};
  switch (entity->kind) {
    case EntityKind::kVectorTemplate:
      return type->Is(TypeKind::kVector) && MatchAll(pattern.items, {{scalar, Count(type->count)}});
    case EntityKind::kMatrixTemplate:
      return type->Is(TypeKind::kMatrix) &&
             MatchAll(pattern.items, {{scalar, Count(type->rows), Count(type->count)}});
    case EntityKind::kObjectTemplate: {
      if (!type->Is(entity->object)) return false;
      std::vector<TemplateArgument> arguments(type->arguments.begin(), type->arguments.end());
      for (TemplateArgument& argument : arguments) argument.modifiers = 0;
      return MatchAll(pattern.items, arguments);
    }
    case EntityKind::kTypeTemplate: named = entity->pattern; break;
    case EntityKind::kType:
      if (entity->type->Is(TypeKind::kRecord)) named = InfoOf(*entity->type->record).pattern;
      break;
    default: break;
  }
  if (named == nullptr) return true;
  if (named->source.decl->kind == DeclKind::kAlias) return MatchAlias(pattern, *named, actual);
  const Record* instance = FindInstance(type, named, in_call_);
  return instance != nullptr && MatchAll(pattern.items, instance->template_arguments);
}

// Deduces the alias's own parameters, and matches its arguments against those.
bool Deduction::MatchAlias(const Term& pattern, const Template& alias,
                           const TemplateArgument& actual) {
  Deduction inner(checker_, alias.source.decl->header->parameters, alias.source.scope);
  inner.in_call_ = in_call_;
  return inner.Match(*alias.source.decl->type, actual) && MatchAll(pattern.items, inner.arguments_);
}

bool Deduction::MatchAll(Terms patterns, TemplateArguments actuals) {
  for (size_t i = 0; i < patterns.size() && i < actuals.size(); ++i) {
    if (actuals[i].type != nullptr && !Match(*patterns[i], actuals[i])) return false;
  }
  return true;
}

// Null unless the name can be found without knowing the parameters.
const Entity* Deduction::FindPlainly(const Term& name) const {
  if (name.base != nullptr && MentionsOpenParameter(*name.base)) return nullptr;
  for (const Term* part = name.base; part != nullptr; part = part->base) {
    if (part->kind != TermKind::kName || part->has_arguments || PositionOf(*part)) return nullptr;
  }
  const Checker::ContextChange change(checker_, checker_.SubstitutionContext(scope_));
  return checker_.FindName(name, /*types_only=*/true);
}

}  // namespace umber::hlsl::reader
