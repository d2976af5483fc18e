// Every scope's names, in one table. Scopes last as long as the checker, since a template's body
// is checked long after its scope has closed.
#ifndef UMBER_HLSL_READER_CHECK_SCOPES_H_
#define UMBER_HLSL_READER_CHECK_SCOPES_H_

#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/compiler.h"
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

using Entities = absl::InlinedVector<const Entity*, 2>;

class Scopes {
 public:
  Scopes(Arena& arena, Work& work, uint32_t symbol_count)
      : arena_(arena), work_(work), latest_(symbol_count) {
    entities_.reserve(symbol_count);
  }

  Scope* New(ScopeKind kind, Scope* parent);
  void Link(Scope& scope, Scope* other, bool is_dependent = false);

  // The scope must have no entity of that name.
  Entity* Add(Scope& scope, const Entity& entity);

  // The first entity of a name in the scope itself. The rest follow it by `next`.
  Entity* FindOwn(const Scope& scope, Symbol name) const {
    if ((scope.filter & Bit(name)) == 0 || Index(name) >= latest_.size()) return nullptr;
    const Latest latest = latest_[Index(name)];
    if (latest.position == 0) return nullptr;
    Entity* entity = entities_[latest.position - 1];
    if (entity->scope == &scope) return entity;
    return latest.has_namesakes ? FindEarlier(scope, name) : nullptr;
  }

  // In the scope or those that it links to.
  Entity* FindIn(Scope& scope, const Query& query) {
    if (!MayHave(scope, query.name)) return nullptr;
    return scope.links == nullptr ? FirstMatch(scope, query) : Search(scope, query, nullptr);
  }

  // Adds the first function of that name from the scope, and from each that it links to.
  void CollectIn(Scope& scope, const Query& query, Entities& found) {
    if (MayHave(scope, query.name)) Search(scope, query, &found);
  }

  // For suggestions.
  const std::vector<Entity*>& entities() const { return entities_; }

 private:
  // Most lookups want the latest entity of a name, so only the earlier ones are hashed.
  struct Latest {
    uint32_t position : 31;  // In `entities_`, from 1.
    uint32_t has_namesakes : 1;
  };

  static uint64_t Bit(Symbol name) { return uint64_t{1} << Index(name) % 64; }

  bool MayHave(const Scope& scope, Symbol name) {
    work_.CountProbes(1);
    return scope.links != nullptr || (scope.filter & Bit(name)) != 0;
  }

  Entity* FirstMatch(const Scope& scope, const Query& query) {
    work_.CountProbes(4);
    for (Entity* entity = FindOwn(scope, query.name); entity != nullptr; entity = entity->next) {
      work_.CountProbes(1);
      const bool visible = scope.kind != ScopeKind::kNamespace || entity->token <= query.from;
      if (visible && (!query.types_only || entity->may_qualify())) return entity;
    }
    return nullptr;
  }

  uint64_t Hash(const Scope& scope, Symbol name) const;
  UMBER_NOINLINE Entity* FindEarlier(const Scope& scope, Symbol name) const;
  UMBER_NOINLINE Entity* Search(Scope& scope, const Query& query, Entities* all);

  Arena& arena_;
  Work& work_;
  std::vector<Entity*> entities_;
  std::vector<Latest> latest_;  // By symbol.
  InternIndex index_;
  std::vector<Scope*> unsearched_;
  uint32_t scope_count_ = 0;
  uint32_t search_ = 0;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_SCOPES_H_
