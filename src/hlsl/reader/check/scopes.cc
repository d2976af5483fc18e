#include "hlsl/reader/check/scopes.h"

namespace umber::hlsl::reader {

Scope* Scopes::New(ScopeKind kind, Scope* parent) {
  const bool in_instance =
      kind == ScopeKind::kBindings || (parent != nullptr && parent->in_instance);
  return arena_.New(
      Scope{.kind = kind, .in_instance = in_instance, .id = scope_count_++, .parent = parent});
}

void Scopes::Link(Scope& scope, Scope* other, bool is_dependent) {
  ScopeLink** end = &scope.links;
  for (; *end != nullptr; end = &(*end)->next) {
    work_.CountProbes(1);
    if ((*end)->scope == other) return;
  }
  *end = arena_.New(ScopeLink{other, is_dependent, nullptr});
}

uint64_t Scopes::Hash(const Scope& scope, Symbol name) const {
  return HashMix(index_.seed(), uint64_t{scope.id} << 32 | Index(name));
}

Entity* Scopes::Add(Scope& scope, const Entity& entity) {
  scope.filter |= Bit(entity.name);
  Entity* added = entities_.emplace_back(arena_.New(entity));
  added->scope = &scope;
  if (Index(entity.name) >= latest_.size()) latest_.resize(Index(entity.name) + 1);
  Latest& latest = latest_[Index(entity.name)];
  const uint32_t earlier = latest.position;
  if (earlier != 0) index_.Insert(Hash(*entities_[earlier - 1]->scope, entity.name), earlier - 1);
  latest = {static_cast<uint32_t>(entities_.size()), earlier != 0};
  return added;
}

Entity* Scopes::FindEarlier(const Scope& scope, Symbol name) const {
  const uint32_t found = index_.Find(Hash(scope, name), [&](uint32_t position) {
    return entities_[position]->scope == &scope && entities_[position]->name == name;
  });
  return found == InternIndex::kAbsent ? nullptr : entities_[found];
}

// Nearer scopes come first. A member hides those of the bases, but functions from several
// namespaces overload each other.
Entity* Scopes::Search(Scope& scope, const Query& query, Entities* all) {
  unsearched_.clear();
  scope.last_search = ++search_;
  Scope* current = &scope;
  for (size_t next = 0;; current = unsearched_[next++]) {
    if (Entity* entity = FirstMatch(*current, query)) {
      if (all != nullptr && entity->is_function()) all->push_back(entity);
      if (all == nullptr || current->kind == ScopeKind::kRecord) return entity;
    }
    for (const ScopeLink* link = current->links; link != nullptr; link = link->next) {
      work_.CountProbes(1);
      if (link->scope->last_search == search_) continue;
      if (link->is_dependent && query.skips_dependent_bases) continue;
      link->scope->last_search = search_;
      unsearched_.push_back(link->scope);
    }
    if (next == unsearched_.size()) return nullptr;
  }
}

}  // namespace umber::hlsl::reader
