#include "hlsl/reader/check/scopes.h"

namespace umber::hlsl::reader {

void Scopes::Reserve(uint32_t entities) {
  entities_.reserve(entities);
  index_.Reserve(entities);
}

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

Entity* Scopes::Add(Scope& scope, Entity entity) {
  entity.scope = &scope;
  scope.filter |= Bit(entity.name);
  index_.Insert(Hash(scope, entity.name), static_cast<uint32_t>(entities_.size()));
  return entities_.emplace_back(arena_.New(entity));
}

Entity* Scopes::Probe(const Scope& scope, Symbol name) const {
  const uint32_t found = index_.Find(Hash(scope, name), [&](uint32_t position) {
    return entities_[position]->scope == &scope && entities_[position]->name == name;
  });
  return found == InternIndex::kAbsent ? nullptr : entities_[found];
}

Entity* Scopes::FirstMatch(const Scope& scope, const Query& query) {
  for (Entity* entity = FindOwn(scope, query.name); entity != nullptr; entity = entity->next) {
    work_.CountProbes(1);
    const bool visible = scope.kind != ScopeKind::kNamespace || entity->token <= query.from;
    if (visible && (!query.types_only || entity->may_qualify())) return entity;
  }
  return nullptr;
}

// Nearer scopes come first. A member hides those of the bases, but functions from several
// namespaces overload each other.
Entity* Scopes::Search(Scope& scope, const Query& query, std::vector<const Entity*>* all) {
  unsearched_.clear();
  scope.last_search = ++search_;
  Scope* current = &scope;
  for (size_t next = 0;; current = unsearched_[next++]) {
    work_.CountProbes(4);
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
