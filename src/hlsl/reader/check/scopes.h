// Every scope's names, in one table. Scopes last as long as the checker, since a template's body
// is checked long after its scope has closed.
#ifndef UMBER_HLSL_READER_CHECK_SCOPES_H_
#define UMBER_HLSL_READER_CHECK_SCOPES_H_

#include <cstdint>
#include <vector>

#include "hlsl/reader/check/entities.h"
#include "hlsl/reader/check/work.h"

namespace umber::hlsl::reader {

// The scope itself, if it is a namespace.
inline Scope* EnclosingNamespace(Scope* scope) {
  while (scope != nullptr && scope->kind != ScopeKind::kNamespace) scope = scope->parent;
  return scope;
}

struct Query {
  Symbol name;
  TokenId from = TokenId::kNone;  // A namespace's later declarations are not seen.
  bool types_only = false;        // And namespaces and templates of types.
  bool skips_dependent_bases = false;
};

class Scopes {
 public:
  Scopes(Arena& arena, Work& work) : arena_(arena), work_(work) {}

  void Reserve(uint32_t entities);

  Scope* New(ScopeKind kind, Scope* parent);
  void Link(Scope& scope, Scope* other, bool is_dependent = false);

  // The scope must have no entity of that name.
  Entity* Add(Scope& scope, Entity entity);

  // The first entity of a name in the scope itself. The rest follow it by `next`.
  Entity* FindOwn(const Scope& scope, Symbol name) const {
    return (scope.filter & Bit(name)) != 0 ? Probe(scope, name) : nullptr;
  }

  // In the scope or those that it links to.
  Entity* FindIn(Scope& scope, const Query& query) {
    return MayHave(scope, query.name) ? Search(scope, query, nullptr) : nullptr;
  }

  // Adds the first function of that name from the scope, and from each that it links to.
  void CollectIn(Scope& scope, const Query& query, std::vector<const Entity*>& found) {
    if (MayHave(scope, query.name)) Search(scope, query, &found);
  }

  // For suggestions.
  const std::vector<Entity*>& entities() const { return entities_; }

 private:
  static uint64_t Bit(Symbol name) { return uint64_t{1} << Index(name) % 64; }

  bool MayHave(const Scope& scope, Symbol name) {
    work_.CountProbes(1);
    return scope.links != nullptr || (scope.filter & Bit(name)) != 0;
  }

  uint64_t Hash(const Scope& scope, Symbol name) const;
  Entity* Probe(const Scope& scope, Symbol name) const;
  Entity* FirstMatch(const Scope& scope, const Query& query);
  Entity* Search(Scope& scope, const Query& query, std::vector<const Entity*>* all);

  Arena& arena_;
  Work& work_;
  std::vector<Entity*> entities_;
  std::vector<Scope*> unsearched_;
  InternIndex index_;
  uint32_t scope_count_ = 0;
  uint32_t search_ = 0;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_SCOPES_H_
