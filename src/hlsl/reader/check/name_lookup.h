// Declares names, and finds what a name means where it is used.
#ifndef UMBER_HLSL_READER_CHECK_NAME_LOOKUP_H_
#define UMBER_HLSL_READER_CHECK_NAME_LOOKUP_H_

#include <cstdint>
#include <vector>

#include "base/compiler.h"
#include "hlsl/reader/check/checker_part.h"

namespace umber::hlsl::reader {

class Checker;
class Templates;

class NameLookup : CheckerPart {
 public:
  NameLookup(CheckState& state, Checker& checker, Templates& templates);

  Scope* global() const { return global_; }
  // How many lookups have found a name whose meaning depends on a template's arguments.
  uint32_t dependent_uses() const { return dependent_uses_; }

  // In the current scope. Reports a name that is taken.
  Entity* Declare(const Entity& entity) {
    Entity* first = scopes_.FindOwn(*context_.scope, entity.name);
    return first == nullptr ? scopes_.Add(*context_.scope, entity) : Redeclare(first, entity);
  }
  void DeclareType(Symbol name, TokenId token, QualifiedType type) {
    Declare({.kind = EntityKind::kType,
             .modifiers = type.modifiers,
             .name = name,
             .token = token,
             .type = type.type});
  }
  // The scope of the namespace with this name, which is declared if it is new.
  Scope* OpenNamespace(const Term& name);

  // From the current scope outwards. Null if there is none.
  const Entity* Lookup(Query query);
  const Entity* IntrinsicNamed(Symbol name);
  // What the name stands for, without its own template arguments. Null after an error, except that
  // a caller that asks for the qualifier, which is left alone if the name has none, must itself
  // report a name that is unknown.
  const Entity* FindName(const Term& name, bool types_only, Scope** qualifier = nullptr) {
    // In a template, a name means what it meant where the template is written.
    const bool is_qualified = name.base != nullptr || name.is_global;
    const Entity* entity =
        is_qualified ? nullptr
                     : Lookup({name.name, name.token, types_only, /*skips_dependent_bases=*/true});
    return entity != nullptr ? entity : FindOtherName(name, types_only, qualifier);
  }
  // With its template arguments.
  UMBER_NOINLINE const Entity& ResolveName(const Term& name, bool types_only);
  // The first of each scope's overloads: those that lookup finds, and those declared beside the
  // arguments' types.
  Entities CollectOverloads(const Term& name, Exprs arguments, Scope* qualifier);

  // Each of these is null after an error.
  UMBER_NOINLINE const Entity* FindMember(const Type* type, const Term& name);
  Scope* ScopeOf(const Entity& entity, TokenId token);
  Scope* MembersOf(const Type* type, TokenId token);
  Scope* ResolveQualifier(const Term& name);

  UMBER_COLD void ReportUnknownName(const Term& name, const Scope* qualifier, bool types_only);

 private:
  const Entity* LookupIn(Scope& scope, const Query& query);
  const Entity* FindBuiltin(Scope& scope, Symbol name);
  UMBER_NOINLINE const Entity* AddBuiltin(Scope& scope, Symbol name);
  UMBER_NOINLINE const Entity* FindOtherName(const Term& name, bool types_only, Scope** qualifier);
  Entity* Redeclare(Entity* first, Entity entity);

  Checker& checker_;
  Templates& templates_;
  Scope* builtins_;  // Filled as names are first used, as `vulkan_` is.
  Scope* global_;
  Scope* vulkan_;
  std::vector<bool> not_builtin_;  // By symbol, as far as has been asked.
  const Entity error_ = {};
  uint32_t dependent_uses_ = 0;
};

// Where a struct or enum is declared, or null.
Scope* NamespaceOf(const Type* type);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_NAME_LOOKUP_H_
