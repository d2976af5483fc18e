#include "hlsl/reader/check/name_lookup.h"

#include <algorithm>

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

Scope* NamespaceOf(const Type* type) {
  type = type->innermost();
  if (type->Is(TypeKind::kRecord)) return EnclosingNamespace(InfoOf(*type->record).members);
  if (!type->Is(TypeKind::kEnum)) return nullptr;
  return EnclosingNamespace(InfoOf(*type->enumeration).members);
}

NameLookup::NameLookup(CheckState& state, Checker& checker, Templates& templates)
    : CheckerPart(state),
      checker_(checker),
      templates_(templates),
      builtins_(scopes_.New(ScopeKind::kNamespace, nullptr)),
      global_(scopes_.New(ScopeKind::kNamespace, builtins_)),
      vulkan_(scopes_.New(ScopeKind::kNamespace, global_)) {}

Entity* NameLookup::Redeclare(Entity* first, Entity entity) {
  entity.scope = context_.scope;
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

Scope* NameLookup::OpenNamespace(const Term& name) {
  if (name.base != nullptr) context_.scope = OpenNamespace(*name.base);
  if (context_.scope == global_ && symbols_[name.name] == "vk") return vulkan_;
  const Entity* known = scopes_.FindOwn(*context_.scope, name.name);
  if (known != nullptr && known->kind == EntityKind::kNamespace) return known->inner;
  Scope* inner = scopes_.New(ScopeKind::kNamespace, context_.scope);
  Declare({.kind = EntityKind::kNamespace, .name = name.name, .token = name.token, .inner = inner});
  return inner;
}

const Entity* NameLookup::FindBuiltin(Scope& scope, Symbol name) {
  const Entity* known = scopes_.FindOwn(scope, name);
  return known != nullptr ? known : AddBuiltin(scope, name);
}

const Entity* NameLookup::AddBuiltin(Scope& scope, Symbol name) {
  if (not_builtin_.size() <= Index(name)) not_builtin_.resize(symbols_.size());
  if (&scope == builtins_ && not_builtin_[Index(name)]) return nullptr;
  const std::string_view text = symbols_[name];
  std::optional<Entity> entity = &scope == vulkan_ ? checker_.MakeBuiltin(Concat("vk::", text))
                                 : text == "vk"
                                     ? Entity{.kind = EntityKind::kNamespace, .inner = vulkan_}
                                     : checker_.MakeBuiltin(text);
  if (!entity) {
    if (&scope == builtins_) not_builtin_[Index(name)] = true;
    return nullptr;
  }
  entity->name = name;
  return scopes_.Add(scope, *entity);
}

const Entity* NameLookup::IntrinsicNamed(Symbol name) {
  const Entity* builtin = FindBuiltin(*builtins_, name);
  return builtin != nullptr && builtin->kind == EntityKind::kIntrinsic ? builtin : nullptr;
}

const Entity* NameLookup::LookupIn(Scope& scope, const Query& query) {
  const Entity* entity = scopes_.FindIn(scope, query);
  if (entity != nullptr || scope.kind != ScopeKind::kNamespace) return entity;
  if (&scope == vulkan_) return FindBuiltin(scope, query.name);
  return &scope == global_ ? FindBuiltin(*builtins_, query.name) : nullptr;
}

UMBER_FLATTEN const Entity* NameLookup::Lookup(Query query) {
  for (Scope* scope = context_.scope; scope != builtins_; scope = scope->parent) {
    const Entity* entity = LookupIn(*scope, query);
    if (entity == nullptr) continue;
    if (scope->in_instance) ++dependent_uses_;
    return entity;
  }
  return nullptr;
}

Scope* NameLookup::ScopeOf(const Entity& entity, TokenId token) {
  if (entity.kind == EntityKind::kNamespace) return entity.inner;
  if (entity.kind == EntityKind::kType) return MembersOf(entity.type, token);
  if (entity.kind != EntityKind::kError)
    Error(token, Concat(Quoted(entity.name), " needs template arguments"));
  return nullptr;
}

Scope* NameLookup::MembersOf(const Type* type, TokenId token) {
  if (type->Is(TypeKind::kEnum)) return InfoOf(*type->enumeration).members;
  if (!type->Is(TypeKind::kRecord)) {
    if (!Failed(type)) Error(token, Concat(Quoted(type), " has no members"));
    return nullptr;
  }
  const RecordInfo& record = InfoOf(*type->record);
  if (record.progress != Progress::kStarted && !checker_.RequireComplete(type, token))
    return nullptr;
  return record.members;
}

Scope* NameLookup::ResolveQualifier(const Term& name) {
  if (name.base == nullptr) return global_;
  if (name.base->kind == TermKind::kName) {
    return ScopeOf(ResolveName(*name.base, /*types_only=*/true), name.base->token);
  }
  return MembersOf(checker_.ResolveType(*name.base).type, name.token);
}

// One that is qualified, is in a dependent base, or is unknown.
const Entity* NameLookup::FindOtherName(const Term& name, bool types_only, Scope** qualifier) {
  const bool is_qualified = name.base != nullptr || name.is_global;
  Scope* scope = is_qualified ? ResolveQualifier(name) : nullptr;
  if (is_qualified && scope == nullptr) return &error_;
  const Entity* entity = is_qualified
                             ? LookupIn(*scope, {.name = name.name, .types_only = types_only})
                             : Lookup({name.name, name.token, types_only});
  if (qualifier != nullptr) {
    *qualifier = scope;
  } else if (entity == nullptr) {
    ReportUnknownName(name, scope, types_only);
  }
  return entity;
}

const Entity& NameLookup::ResolveName(const Term& name, bool types_only) {
  const Step step(*this, name.token);
  const Entity* entity = step ? FindName(name, types_only) : nullptr;
  return entity != nullptr ? templates_.ApplyIfAsked(*entity, name) : error_;
}

const Entity* NameLookup::FindMember(const Type* type, const Term& name) {
  if (!type->Is(TypeKind::kRecord) || name.kind != TermKind::kName) {
    Error(name.token, Concat(Quoted(type), " has no member ", Quoted(name.name)));
    return nullptr;
  }
  Scope* scope = MembersOf(type, name.token);
  if (scope != nullptr && name.base != nullptr) {
    // In `x.Base::f`, the base may be named from the class or from here.
    const Entity* base = name.base->IsPlainName()
                             ? scopes_.FindIn(*scope, {.name = name.base->name, .types_only = true})
                             : nullptr;
    scope = base != nullptr ? ScopeOf(*base, name.token) : ResolveQualifier(name);
    if (scope != nullptr &&
        (scope->record == nullptr ||
         (scope->record->type != type && !StepToBase(type, scope->record->type)))) {
      Error(name.token, Concat(Quoted(name.base->name), " is not a base of ", Quoted(type)));
      return nullptr;
    }
  }
  if (scope == nullptr) return nullptr;
  const Entity* member = scopes_.FindIn(*scope, {.name = name.name});
  if (member == nullptr) ReportUnknownName(name, scope, /*types_only=*/false);
  return member;
}

Entities NameLookup::CollectOverloads(const Term& name, Exprs arguments, Scope* qualifier) {
  Entities found;
  const Query query{.name = name.name};
  if (qualifier != nullptr) {
    scopes_.CollectIn(*qualifier, query, found);
    return found;
  }
  for (Scope* scope = context_.scope; scope != builtins_; scope = scope->parent) {
    if (scope->kind == ScopeKind::kRecord) continue;
    scopes_.CollectIn(*scope, query, found);
    work_.CountProbes(found.size());
    const auto is_own = [&](const Entity* entity) {
      return entity->scope == scope && entity->token <= name.token;
    };
    if (std::ranges::any_of(found, is_own)) break;
  }
  for (const Expr* argument : arguments) {
    if (work_.exhausted()) break;
    if (Scope* scope = NamespaceOf(argument->type)) scopes_.CollectIn(*scope, query, found);
  }
  return found;
}

void NameLookup::ReportUnknownName(const Term& name, const Scope* qualifier, bool types_only) {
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
