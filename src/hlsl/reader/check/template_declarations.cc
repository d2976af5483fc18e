// Declarations of templates, of their specializations, and of their members outside the class.
#include <algorithm>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

// The part of a qualified name that names a class template's instance, or null.
const Term* InstanceIn(const Term& name) {
  const Term* found = nullptr;
  for (const Term* part = name.base; part != nullptr; part = part->base) {
    if (part->kind == TermKind::kName && part->has_arguments) found = part;
  }
  return found;
}

const TemplateHeader& FirstHeader(const Decl& decl) {
  const TemplateHeader* header = decl.header;
  while (header->outer != nullptr) header = header->outer;
  return *header;
}

size_t CountDefaults(const Decl& decl) {
  return std::ranges::count_if(decl.header->parameters,
                               [](const Decl* parameter) { return parameter->value != nullptr; });
}

}  // namespace

void Templates::CheckTemplate(const Decl& decl) {
  if (program_.options.version < 2021 || context_.scope->kind == ScopeKind::kLocal ||
      decl.name == nullptr) {
    Error(decl.token, program_.options.version < 2021 ? "templates need HLSL 2021"
                                                      : "a template cannot be here");
    return;
  }
  if (TakeOutsideMember(decl)) return;
  const bool is_explicit = decl.header->parameters.empty();
  if (is_explicit && decl.kind == DeclKind::kFunction) return CheckFunctionSpecialization(decl);
  if (decl.name->has_arguments) return CheckSpecialization(decl);
  if (is_explicit && decl.kind == DeclKind::kVariable && decl.name->base != nullptr) {
    return checker_.CheckStaticMemberDefinition(decl);
  }
  if (is_explicit) {
    Error(decl.token,
          Concat("this specialization of ", Quoted(decl.symbol()), " has no arguments"));
    return;
  }
  Scope* owner = decl.name->base != nullptr ? names_.ResolveQualifier(*decl.name) : context_.scope;
  if (owner != nullptr) DeclareTemplate(decl, *owner);
}

// Each declaration of a function template is an overload: FindDefinition joins them up.
void Templates::DeclareTemplate(const Decl& decl, Scope& owner) {
  const Source source{&decl, &owner};
  const Entity* known = scopes_.FindOwn(owner, decl.symbol());
  if (decl.kind == DeclKind::kRecord && known != nullptr &&
      known->kind == EntityKind::kTypeTemplate) {
    Template& pattern = *known->pattern;
    const Decl& earlier = *pattern.source.decl;
    if (earlier.kind == DeclKind::kRecord && !(earlier.is_definition && decl.is_definition) &&
        earlier.header->parameters.size() == decl.header->parameters.size()) {
      if (decl.is_definition) pattern.source = source;
      if (CountDefaults(decl) > CountDefaults(*pattern.defaults.decl)) pattern.defaults = source;
      return;
    }
  }
  EntityKind kind = EntityKind::kTypeTemplate;
  if (decl.kind == DeclKind::kFunction) kind = EntityKind::kFunctionTemplate;
  if (decl.kind == DeclKind::kVariable) kind = EntityKind::kVariableTemplate;
  const ContextChange change(*this);
  context_.scope = &owner;
  names_.Declare({.kind = kind,
                  .name = decl.symbol(),
                  .token = decl.token,
                  .pattern = arena_.New(Template{source, source, template_count_++})});
}

// template <class T> void S<T>::f() {}
bool Templates::TakeOutsideMember(const Decl& decl) {
  const Term* instance = InstanceIn(*decl.name);
  if (instance == nullptr || FirstHeader(decl).parameters.empty()) return false;
  const Entity* entity = names_.FindName(*instance, /*types_only=*/true);
  if (entity == nullptr || entity->kind == EntityKind::kError) return true;
  if (entity->kind != EntityKind::kTypeTemplate) {
    Error(instance->token, Concat(Quoted(instance->name), " is not a class template"));
  } else if (decl.kind == DeclKind::kRecord && decl.header->outer != nullptr) {
    Error(decl.token, "defining a member class template outside its class is not implemented");
  } else {
    SourceList*& members = entity->pattern->outside_members;
    members = arena_.New(SourceList{{&decl, context_.scope}, members});
  }
  return true;
}

// Of a class or a variable.
void Templates::CheckSpecialization(const Decl& decl) {
  const Entity* entity = names_.FindName(*decl.name, /*types_only=*/decl.kind == DeclKind::kRecord);
  if (entity == nullptr || entity->kind == EntityKind::kError) return;
  const bool is_template =
      entity->kind == EntityKind::kTypeTemplate || entity->kind == EntityKind::kVariableTemplate;
  if (!is_template || entity->pattern->source.decl->kind != decl.kind) {
    Error(decl.token, decl.kind == DeclKind::kFunction
                          ? "a function template cannot be specialized in part; overload it"
                          : Concat(Quoted(decl.symbol()), " is not a template of this kind"));
    return;
  }
  Template& pattern = *entity->pattern;
  const Source source{&decl, decl.name->base != nullptr ? entity->scope : context_.scope};
  if (!decl.header->parameters.empty()) {
    if (decl.kind == DeclKind::kRecord && !decl.is_definition) return;
    SourceList*& partials = pattern.partial_specializations;
    partials = arena_.New(SourceList{source, partials});
    return;
  }

  std::vector<TemplateArgument> arguments;
  if (!ResolveArguments(decl.name->items, arguments) ||
      !CompleteArguments(pattern.defaults, arguments, decl.token)) {
    return;
  }
  Instance& instance = InstanceOf(pattern, arguments);
  const Entity& made = instance.entity;
  if (made.kind == EntityKind::kVariable ||
      (made.kind == EntityKind::kType &&
       InfoOf(*made.type->record).progress != Progress::kNotStarted)) {
    Error(decl.token, Concat("'", symbols_[decl.symbol()], NameOf(arguments, symbols_),
                             "' is already defined, or was used before this specialization"));
    return;
  }
  instance.specialization = source;
  if (decl.is_definition && !source.scope->in_instance) {
    const Entity record = Instantiate(pattern, arguments, decl.token);
    if (record.kind == EntityKind::kType) checker_.RequireComplete(record.type, decl.token);
  }
}

void Templates::CheckFunctionSpecialization(const Decl& decl) {
  const Entity* first = names_.FindName(*decl.name, /*types_only=*/false);
  if (first == nullptr || first->kind == EntityKind::kError) return;
  const Source source{&decl, decl.name->base != nullptr ? first->scope : context_.scope};
  FunctionInfo& written = *checker_.NewFunction(source, first->scope);
  std::vector<TemplateArgument> given;
  if (!ResolveArguments(decl.name->items, given) || !checker_.ResolveSignature(written)) return;
  std::vector<const Type*> types;
  for (const Variable* parameter : written.parameters) types.push_back(parameter->type);

  std::vector<FunctionMatch> matches;
  for (const Entity* overload = first; overload != nullptr; overload = overload->next) {
    work_.CountOverload();
    FunctionMatch candidate;
    if (overload->kind == EntityKind::kFunctionTemplate) {
      candidate = DeduceFunction(*overload->pattern, given, types, written.type);
    } else if (overload->kind == EntityKind::kFunction && overload->scope->in_instance &&
               checker_.ResolveSignature(*overload->function)) {
      candidate.function = overload->function;
    }
    if (candidate.function != nullptr && candidate.function->type == written.type &&
        SameParameters(*candidate.function, written)) {
      matches.push_back(candidate);
    }
  }
  const auto [best, rival] = BreakTie(matches);
  if (rival != nullptr) {
    Error(decl.token,
          Concat("two templates of ", Quoted(decl.symbol()), " match this specialization"));
    NoteRivals(best->token, rival->token);
  } else if (best == nullptr) {
    Error(decl.token,
          Concat("no template of ", Quoted(decl.symbol()), " matches this specialization"));
  } else if (decl.body != nullptr) {
    checker_.Define(*best, source);
  }
}

Source Templates::FindOutsideMember(const Scope& owner, Symbol name, const FunctionInfo* function) {
  const Scope* enclosing = &owner;
  while (enclosing != nullptr &&
         (enclosing->record == nullptr || enclosing->record->pattern == nullptr)) {
    enclosing = enclosing->parent;
  }
  if (enclosing == nullptr || owner.record == nullptr || work_.exhausted()) return {};
  const RecordInfo& instance = *enclosing->record;

  std::vector<Specialization> matches;
  for (const SourceList* item = instance.pattern->outside_members; item != nullptr;
       item = item->next) {
    work_.CountOverload();
    const Decl& decl = *item->source.decl;
    if (decl.symbol() != name || (decl.kind == DeclKind::kFunction) != (function != nullptr))
      continue;
    if (enclosing != &owner && decl.name->base->name != owner.record->name) continue;
    std::optional<Specialization> match = MatchSpecialization(
        item->source, FirstHeader(decl).parameters, InstanceIn(*decl.name)->items,
        *instance.pattern, instance.template_arguments);
    if (!match) continue;
    match->source.scope->parent = owner.record->members;
    if (function == nullptr || Redeclares(match->source, *function)) matches.push_back(*match);
  }
  return matches.empty() ? Source() : MostSpecialized(matches).best->source;
}

// Whether a member's definition is the function's. A member template's parameters get bound.
bool Templates::Redeclares(Source& source, const FunctionInfo& function) {
  const Decl& decl = *source.decl;
  if ((decl.header->outer != nullptr) != (function.pattern != nullptr)) return false;
  if (function.pattern != nullptr) {
    if (decl.header->parameters.size() != function.template_arguments.size()) return false;
    source.scope = Bind(decl.header->parameters, function.template_arguments, source.scope);
  }
  const ContextChange change(*this, SubstitutionContext(source.scope));
  FunctionInfo& written = *checker_.NewFunction(source, function.owner);
  return decl.body != nullptr && checker_.ResolveSignature(written, decl) &&
         SameParameters(written, function);
}

void Templates::FindDefinition(FunctionInfo& function) {
  const ContextChange change(*this,
                             {.scope = function.owner, .instantiation = function.requested_by});
  function.definition = FindOutsideMember(*function.owner, function.name, &function);
  if (function.pattern == nullptr) return;
  for (const Entity* other = scopes_.FindOwn(*function.owner, function.name);
       other != nullptr && function.definition.decl == nullptr; other = other->next) {
    work_.CountOverload();
    if (other->kind != EntityKind::kFunctionTemplate) continue;
    const Decl& decl = *other->pattern->source.decl;
    if (decl.body == nullptr ||
        decl.header->parameters.size() != function.template_arguments.size()) {
      continue;
    }
    const FunctionInfo* twin =
        DeduceFunction(*other->pattern, function.template_arguments, {}).function;
    if (twin != nullptr && twin->type == function.type && SameParameters(*twin, function)) {
      function.definition = twin->definition;
    }
  }
}

}  // namespace umber::hlsl::reader
