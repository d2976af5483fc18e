#include "hlsl/reader/check/templates.h"

#include <algorithm>

#include "hlsl/reader/check/checker.h"
#include "hlsl/reader/check/deduction.h"

namespace umber::hlsl::reader {
namespace {

bool IsStandIn(const Type* type) {
  return type->Is(TypeKind::kRecord) && InfoOf(*type->record).stands_for_pattern;
}

}  // namespace

std::optional<TemplateArgument> Templates::ResolveArgument(const Term& term) {
  const TypeOrValue resolved = checker_.ResolveTerm(term);
  if (Failed(resolved.type.type)) return std::nullopt;
  if (resolved.value == nullptr) {
    return TemplateArgument{resolved.type.type,
                            resolved.type.modifiers & (kTypeModifiers | kReference)};
  }
  const Expr* value = checker_.Concrete(resolved.value);
  const std::optional<int64_t> number = checker_.ConstantInteger(value, "a template argument");
  if (!number) return std::nullopt;
  return TemplateArgument{.type = value->type, .is_value = true, .value = *number};
}

bool Templates::ResolveArguments(Terms terms, std::vector<TemplateArgument>& arguments) {
  arguments.reserve(terms.size());
  for (const Term* term : terms) {
    const std::optional<TemplateArgument> argument = ResolveArgument(*term);
    if (!argument) return false;
    arguments.push_back(*argument);
  }
  return true;
}

// Fills in defaults for what is missing or has no type, and converts values to their parameters.
bool Templates::CompleteArguments(Source source, std::vector<TemplateArgument>& arguments,
                                  TokenId use) {
  const Decls parameters = source.decl->header->parameters;
  if (arguments.size() > parameters.size()) {
    Error(use, Concat("too many template arguments for ", Quoted(source.decl->symbol())));
    return false;
  }
  arguments.resize(parameters.size());
  const ContextChange change(*this);
  context_.scope = nullptr;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Decl& parameter = *parameters[i];
    // Only a default or a value's type can mention the earlier parameters.
    if (context_.scope == nullptr && (arguments[i].type == nullptr || parameter.type != nullptr)) {
      context_.scope = Bind(parameters.first(i), arguments, source.scope);
    }
    if (arguments[i].type == nullptr) {
      if (parameter.value == nullptr) {
        Error(use, Concat("too few template arguments for ", Quoted(source.decl->symbol())));
        return false;
      }
      const std::optional<TemplateArgument> argument = ResolveArgument(*parameter.value);
      if (!argument) return false;
      arguments[i] = *argument;
    }
    if (!FitArgument(parameter, arguments[i], use)) return false;
    if (context_.scope != nullptr && i + 1 < parameters.size()) Bind(parameter, arguments[i]);
  }
  return true;
}

bool Templates::FitArgument(const Decl& parameter, TemplateArgument& argument, TokenId use) {
  argument.modifiers &= kConst | kVolatile | kReference;
  std::string_view wanted = "a type";
  bool fits = !argument.is_value && !IsStandIn(argument.type);
  if (parameter.kind == DeclKind::kTemplateParameter) {
    wanted = "a template";
    if (argument.type->Is(TypeKind::kRecord) && InfoOf(*argument.type->record).pattern != nullptr) {
      argument.type = StandIn(*InfoOf(*argument.type->record).pattern);
    }
    fits = IsStandIn(argument.type);
  } else if (parameter.kind == DeclKind::kVariable) {
    const Type* type = checker_.ResolveType(*parameter.type).type;
    if (Failed(type)) return false;
    wanted = "an integer or an enumerator of its parameter's type";
    fits = argument.is_value && (type->Is(TypeKind::kScalar) || type->Is(TypeKind::kEnum)) &&
           !IsFloat(type->basic) && (!type->Is(TypeKind::kEnum) || argument.type == type);
    const Number number{Basic::kInt64, static_cast<uint64_t>(argument.value)};
    argument.type = type;
    argument.value = static_cast<int64_t>(ConvertNumber(number, type->basic));
  }
  if (!fits) {
    Error(use,
          Concat("the template argument for ", Quoted(parameter.symbol()), " must be ", wanted));
  }
  return fits;
}

void Templates::Bind(const Decl& parameter, const TemplateArgument& argument) {
  if (parameter.name == nullptr) return;
  Entity entity{.kind = EntityKind::kType,
                .modifiers = argument.modifiers,
                .name = parameter.symbol(),
                .token = parameter.token,
                .type = argument.type};
  if (argument.is_value) {
    const Number number{argument.type->basic, static_cast<uint64_t>(argument.value)};
    Expr* value = checker_.NewNumber(number, parameter.token);
    value->type = argument.type;
    entity.kind = EntityKind::kValue;
    entity.value = value;
  } else if (IsStandIn(argument.type)) {
    entity.kind = EntityKind::kTypeTemplate;
    entity.pattern = InfoOf(*argument.type->record).pattern;
  }
  names_.Declare(entity);
}

Scope* Templates::Bind(Decls parameters, TemplateArguments arguments, Scope* parent) {
  const ContextChange change(*this);
  context_.scope = scopes_.New(ScopeKind::kBindings, parent);
  for (size_t i = 0; i < parameters.size(); ++i) Bind(*parameters[i], arguments[i]);
  return context_.scope;
}

const Type* Templates::StandIn(Template& pattern) {
  if (pattern.as_argument == nullptr) {
    RecordInfo* record =
        checker_.NewRecord(pattern.source.decl->symbol(), pattern.source.decl->token);
    record->pattern = &pattern;
    record->stands_for_pattern = true;
    pattern.as_argument = record->type;
  }
  return pattern.as_argument;
}

Instance& Templates::InstanceOf(Template& pattern, TemplateArguments arguments) {
  uint64_t hash = HashMix(instance_index_.seed(), pattern.id);
  for (const TemplateArgument& argument : arguments) {
    hash = HashMix(HashMix(hash, uint64_t{argument.type->id} << 32 | argument.modifiers),
                   argument.value);
  }
  const auto matches = [&](uint32_t position) {
    const Instance& other = *instances_[position];
    return other.pattern == &pattern && std::ranges::equal(other.arguments, arguments);
  };
  const auto next = static_cast<uint32_t>(instances_.size());
  const uint32_t found = instance_index_.FindOrInsert(hash, matches, next);
  if (found != next) return *instances_[found];
  // Its scopes and declarations take as much time and memory as several expressions.
  constexpr uint32_t kStepsInInstance = 6;
  work_.CountSteps(kStepsInInstance);
  ++state_.effects;
  return *instances_.emplace_back(arena_.New(Instance{&pattern, arena_.Copy(arguments)}));
}

// Of a class, an alias or a variable. A class is only named: RequireComplete defines it.
Entity Templates::Instantiate(Template& pattern, std::vector<TemplateArgument> arguments,
                              TokenId use) {
  const Step nesting(*this, use, kInstanceLevels);
  if (!nesting || !CompleteArguments(pattern.defaults, arguments, use)) return {};
  Instance& instance = InstanceOf(pattern, arguments);
  if (instance.entity.kind != EntityKind::kError) return instance.entity;

  const Decl& decl = *pattern.source.decl;
  if (decl.kind == DeclKind::kRecord) {
    RecordInfo* record = checker_.NewRecord(decl.symbol(), decl.token);
    record->pattern = &pattern;
    record->template_arguments = instance.arguments;
    instance.entity = {.kind = EntityKind::kType, .type = record->type};
  } else if (decl.kind == DeclKind::kAlias) {
    const ContextChange change(*this);
    context_.scope = Bind(decl.header->parameters, arguments, pattern.source.scope);
    const Instantiation step{use, decl.symbol(), instance.arguments, context_.instantiation};
    context_.instantiation = context_.substituting ? step.outer : arena_.New(step);
    const QualifiedType type = checker_.ResolveType(*decl.type);
    if (Failed(type.type)) return {};
    checker_.NoteAliasAttributes(decl, type.type);
    instance.entity = {.kind = EntityKind::kType, .modifiers = type.modifiers, .type = type.type};
  } else {
    VariableInfo* variable =
        checker_.NewLazyVariable(ChooseDefinition(pattern, instance.arguments, use));
    instance.entity = {.kind = EntityKind::kVariable, .variable = variable};
  }
  return instance.entity;
}

Source Templates::ChooseDefinition(Template& pattern, TemplateArguments arguments, TokenId use) {
  const Source exact = InstanceOf(pattern, arguments).specialization;
  if (exact.decl != nullptr) return exact;

  std::vector<Specialization> matches;
  for (const SourceList* item = pattern.partial_specializations; item != nullptr;
       item = item->next) {
    const Decl& decl = *item->source.decl;
    const std::optional<Specialization> match = MatchSpecialization(
        item->source, decl.header->parameters, decl.name->items, pattern, arguments);
    if (match) matches.push_back(*match);
  }
  const auto [best, rival] = MostSpecialized(matches);
  if (rival != nullptr) {
    const ContextChange change(*this);
    context_.substituting = false;
    Error(use, Concat("two specializations match '", symbols_[rival->source.decl->symbol()],
                      NameOf(arguments, symbols_), "', and neither is more specialized"));
    NoteRivals(rival->source.decl->token, best->source.decl->token);
  }
  if (best != nullptr) return best->source;
  const auto [decl, scope] = pattern.source;
  return {decl, Bind(decl->header->parameters, arguments, scope)};
}

Ranking<Templates::Specialization> Templates::MostSpecialized(
    std::span<const Specialization> matches) {
  return RankMatches(matches, [&](const Specialization& a, const Specialization& b) {
    work_.CountSteps(a.holes.size() * b.holes.size());
    return !work_.exhausted() && IsMoreSpecialized(a.holes, b.holes);
  });
}

// If some values of the parameters make `patterns` come to `arguments`, gives the source with a
// scope that binds them.
std::optional<Templates::Specialization> Templates::MatchSpecialization(
    Source source, Decls parameters, Terms patterns, Template& primary,
    TemplateArguments arguments) {
  Deduction deduction(state_, names_, *this, parameters, source.scope);
  if (patterns.size() > arguments.size() || !deduction.MatchAll(patterns, arguments))
    return std::nullopt;
  const ContextChange change(*this, SubstitutionContext(source.scope));
  context_.scope = scopes_.New(ScopeKind::kBindings, source.scope);
  for (size_t i = 0; i < parameters.size(); ++i) {
    TemplateArgument& argument = deduction.arguments()[i];
    if (argument.type == nullptr || !FitArgument(*parameters[i], argument, source.decl->token)) {
      return std::nullopt;
    }
    Bind(*parameters[i], argument);
  }
  std::vector<TemplateArgument> substituted;
  if (!ResolveArguments(patterns, substituted) ||
      !CompleteArguments(primary.defaults, substituted, source.decl->token) ||
      !std::ranges::equal(substituted, arguments)) {
    return std::nullopt;
  }
  return Specialization{{source.decl, context_.scope}, arena_.Copy(deduction.holes())};
}

FunctionMatch Templates::DeduceFunction(Template& pattern, TemplateArguments given,
                                        std::span<const Type* const> argument_types,
                                        const Type* result) {
  const auto [decl, scope] = pattern.source;
  const Decls parameters = decl->header->parameters;
  if (given.size() > parameters.size() || argument_types.size() > decl->members.size()) return {};
  Deduction deduction(state_, names_, *this, parameters, scope, given);
  for (const bool literals : {false, true}) {
    for (size_t i = 0; i < argument_types.size(); ++i) {
      if (IsLiteral(argument_types[i]->basic) != literals) continue;
      if (!deduction.MatchArgument(i, *decl->members[i]->type, argument_types[i])) return {};
    }
  }
  const size_t holes = deduction.holes().size();
  if (result != nullptr && !deduction.MatchArgument(decl->members.size(), *decl->type, result))
    return {};

  const ContextChange change(*this, SubstitutionContext(scope));
  if (!CompleteArguments(pattern.source, deduction.arguments(), decl->token)) return {};
  Instance& instance = InstanceOf(pattern, deduction.arguments());
  if (instance.entity.kind == EntityKind::kError) {
    FunctionInfo* function =
        checker_.NewFunction({decl, Bind(parameters, instance.arguments, scope)}, scope);
    function->pattern = &pattern;
    function->template_arguments = instance.arguments;
    function->is_global = false;
    instance.entity = {.kind = EntityKind::kFunction, .function = function};
  }
  if (!checker_.ResolveSignature(*instance.entity.function)) return {};
  return {.function = instance.entity.function,
          .holes = arena_.Copy(deduction.holes().first(holes))};
}

// A function keeps its template arguments for the call.
Entity Templates::ApplyArguments(const Entity& entity, const Term& name) {
  if (entity.kind == EntityKind::kError || entity.is_callable()) return entity;
  std::vector<TemplateArgument> arguments;
  if (!ResolveArguments(name.items, arguments)) return {};

  const auto type_entity = [](const Type* type) {
    return Failed(type) ? Entity{} : Entity{.kind = EntityKind::kType, .type = type};
  };
  switch (entity.kind) {
    case EntityKind::kVectorTemplate:
    case EntityKind::kMatrixTemplate:
      return type_entity(checker_.NumericInstance(entity.kind == EntityKind::kMatrixTemplate,
                                                  arguments, name.token));
    case EntityKind::kObjectTemplate:
      return type_entity(checker_.ObjectInstance(entity.object, arguments, name.token));
    case EntityKind::kTypeTemplate:
    case EntityKind::kVariableTemplate:
      return Instantiate(*entity.pattern, std::move(arguments), name.token);
    case EntityKind::kType:
      // Within an instance, the template's name also stands for the instance.
      if (entity.type->Is(TypeKind::kRecord) && InfoOf(*entity.type->record).pattern != nullptr) {
        return Instantiate(*InfoOf(*entity.type->record).pattern, std::move(arguments), name.token);
      }
      [[fallthrough]];
    default: Error(name.token, Concat(Quoted(name.name), " is not a template")); return {};
  }
}

FunctionChoice Templates::BreakTie(std::span<const FunctionMatch> tied) {
  const auto [best, rival] = RankMatches(tied, [&](const FunctionMatch& a, const FunctionMatch& b) {
    const FunctionInfo& first = *a.function;
    const FunctionInfo& second = *b.function;
    if (&first == &second) return &a < &b;
    if (first.pattern == nullptr || second.pattern == nullptr) return second.pattern != nullptr;
    work_.CountSteps(a.holes.size() * b.holes.size());
    if (work_.exhausted()) return false;
    // A template's declaration and its definition are two candidates. The first stands for both.
    const bool are_twins =
        std::ranges::equal(a.holes, b.holes) && SameParameters(first, second) &&
        (first.declaration.decl->body == nullptr || second.declaration.decl->body == nullptr);
    return are_twins ? &a < &b : IsMoreSpecialized(a.holes, b.holes);
  });
  return {best != nullptr ? best->function : nullptr, rival != nullptr ? rival->function : nullptr};
}

}  // namespace umber::hlsl::reader
