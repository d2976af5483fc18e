// Declaring names, and looking them up.
#include "base/name_suggester.h"
#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

// A variable or function may share its name with a struct or enum, and then hides it.
bool CanBeHidden(const Entity& entity) {
  return entity.kind == EntityKind::kType &&
         (entity.type->Is(TypeKind::kRecord) || entity.type->Is(TypeKind::kEnum));
}

}  // namespace

Entity* Checker::Declare(Entity entity) {
  Scope& scope = *context_.scope;
  Entity* first = scopes_.FindOwn(scope, entity.name);
  if (first == nullptr) return scopes_.Add(scope, entity);

  entity.scope = &scope;
  const bool overloads = first->is_function() && entity.is_function();
  if (overloads || (!first->may_qualify() && CanBeHidden(entity))) {
    Entity* last = first;
    for (; last->next != nullptr; last = last->next) work_.CountProbes(1);
    return last->next = arena_.New(entity);
  }
  if (CanBeHidden(*first) && !entity.may_qualify()) {
    entity.next = arena_.New(*first);
  } else if (first->kind != EntityKind::kError) {
    Error(entity.token, Concat(Quoted(entity.name), " is already declared"));
    Note(first->token, "the first declaration is here");
  }
  *first = entity;
  return first;
}

const Entity* Checker::LookupIn(Scope& scope, const Query& query) {
  const Entity* entity = scopes_.FindIn(scope, query);
  if (entity != nullptr || scope.kind != ScopeKind::kNamespace) return entity;
  if (&scope == vulkan_) return FindBuiltin(scope, query.name);
  return &scope == global_ ? FindBuiltin(*builtins_, query.name) : nullptr;
}

const Entity* Checker::Lookup(const Query& query) {
  for (Scope* scope = context_.scope; scope != builtins_; scope = scope->parent) {
    const Entity* entity = LookupIn(*scope, query);
    if (entity == nullptr) continue;
    if (scope->in_instance) ++dependent_uses_;
    return entity;
  }
  return nullptr;
}

// Null after an error.
Scope* Checker::ScopeOf(const Entity& entity, TokenId token) {
  if (entity.kind == EntityKind::kNamespace) return entity.inner;
  if (entity.kind == EntityKind::kError) return nullptr;
  if (entity.kind != EntityKind::kType) {
    Error(token, Concat(Quoted(entity.name), " needs template arguments"));
    return nullptr;
  }
  const Type* type = entity.type;
  if (type->Is(TypeKind::kEnum)) return InfoOf(*type->enumeration).members;
  if (!type->Is(TypeKind::kRecord)) {
    if (!Failed(type)) Error(token, Concat(Quoted(type), " has no members"));
    return nullptr;
  }
  const RecordInfo& record = InfoOf(*type->record);
  if (record.progress != Progress::kStarted && !RequireComplete(type, token)) return nullptr;
  return record.members;
}

// Null after an error.
Scope* Checker::ResolveQualifier(const Term& name) {
  if (name.base == nullptr) return global_;
  if (name.base->kind == TermKind::kName) {
    return ScopeOf(ResolveName(*name.base, /*types_only=*/true), name.base->token);
  }
  return ScopeOf({.kind = EntityKind::kType, .type = ResolveType(*name.base).type}, name.token);
}

// What the name stands for, without its own template arguments. Null after an error, except that a
// caller that asks for the qualifier also reports a name that is unknown.
const Entity* Checker::FindName(const Term& name, bool types_only, Scope** qualifier) {
  Query query{.name = name.name, .types_only = types_only};
  Scope* scope = nullptr;
  const Entity* entity = nullptr;
  if (name.base != nullptr || name.is_global) {
    scope = ResolveQualifier(name);
    if (scope == nullptr) return arena_.New(Entity{});
    entity = LookupIn(*scope, query);
  } else {
    // In a template, a name means what it meant where the template is written.
    query.from = name.token;
    query.skips_dependent_bases = true;
    entity = Lookup(query);
    if (entity == nullptr) {
      query.skips_dependent_bases = false;
      entity = Lookup(query);
    }
  }
  if (qualifier != nullptr) {
    *qualifier = scope;
  } else if (entity == nullptr) {
    ReportUnknownName(name, scope, types_only);
  }
  return entity;
}

Entity Checker::ResolveName(const Term& name, bool types_only) {
  const Step step(*this, name.token);
  const Entity* entity = step ? FindName(name, types_only) : nullptr;
  return entity != nullptr ? ApplyIfAsked(*entity, name) : Entity{};
}

// A built-in template may go without its angle brackets.
Entity Checker::ApplyIfAsked(const Entity& entity, const Term& name) {
  const bool is_builtin_template =
      entity.kind >= EntityKind::kVectorTemplate && entity.kind <= EntityKind::kObjectTemplate;
  return name.has_arguments || is_builtin_template ? ApplyArguments(entity, name) : entity;
}

// A function keeps its template arguments for the call.
Entity Checker::ApplyArguments(const Entity& entity, const Term& name) {
  if (entity.kind == EntityKind::kError || entity.kind >= EntityKind::kIntrinsic) return entity;
  std::vector<TemplateArgument> arguments;
  if (!ResolveArguments(name.items, arguments)) return {};

  const auto type_entity = [](const Type* type) {
    return Failed(type) ? Entity{} : Entity{.kind = EntityKind::kType, .type = type};
  };
  switch (entity.kind) {
    case EntityKind::kVectorTemplate:
    case EntityKind::kMatrixTemplate:
      return type_entity(
          NumericInstance(entity.kind == EntityKind::kMatrixTemplate, arguments, name.token));
    case EntityKind::kObjectTemplate:
      return type_entity(ObjectInstance(entity.object, arguments, name.token));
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

void Checker::ReportUnknownName(const Term& name, const Scope* qualifier, bool types_only) {
  constexpr size_t kMaxConsidered = 20'000;
  if (context_.substituting) return;
  if (types_only && qualifier == nullptr && Lookup({.name = name.name}) != nullptr) {
    Error(name.token, Concat(Quoted(name.name), " is not a type"));
    return;
  }
  NameSuggester suggester(symbols_[name.name]);
  const std::vector<Entity*>& entities = scopes_.entities();
  const bool will_be_shown = program_.reporter.diagnostics().error_count() < Diagnostics::kMaxKept;
  const size_t considered = will_be_shown ? kMaxConsidered : 0;
  for (size_t i = 0; i < entities.size() && i < considered && !work_.exhausted(); ++i) {
    const Entity& entity = *entities[entities.size() - 1 - i];
    const Scope* scope = qualifier != nullptr ? qualifier : context_.scope;
    while (qualifier == nullptr && scope != nullptr && scope != entity.scope) {
      work_.CountProbes(1);
      scope = scope->parent;
    }
    if (scope == entity.scope && entity.name != name.name &&
        (!types_only || entity.may_qualify())) {
      suggester.Consider(symbols_[entity.name]);
    }
  }
  std::string message = Concat(types_only ? "unknown type " : "unknown name ", Quoted(name.name));
  if (qualifier != nullptr && qualifier->record != nullptr) {
    message = Concat(Quoted(qualifier->record->type), " has no member ", Quoted(name.name));
  } else if (name.base != nullptr && name.base->kind == TermKind::kName) {
    message += Concat(" in ", Quoted(name.base->name));
  }
  Error(name.token, message + suggester.Hint());
}

}  // namespace umber::hlsl::reader
