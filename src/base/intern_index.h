// The hash index behind interned names, types and constants. It holds only ids, and an overlay
// consults the frozen index before its own.
#ifndef UMBER_BASE_INTERN_INDEX_H_
#define UMBER_BASE_INTERN_INDEX_H_

#include <cstdint>
#include <vector>

#include "base/compiler.h"

namespace umber {

constexpr uint64_t HashMix(uint64_t state, uint64_t word) {
  return FoldedProduct(state ^ word, 0x9e3779b97f4a7c15);
}

class InternIndex {
 public:
  static constexpr uint32_t kAbsent = ~uint32_t{0};

  explicit InternIndex(const InternIndex* frozen = nullptr);

  // The first state for HashMix. It follows the address space's layout, which a hostile shader
  // cannot know, and so cannot aim collisions at.
  uint64_t seed() const { return seed_; }

  // The id with this hash for which `matches(id)` holds, or kAbsent.
  template <typename Matches>
  uint32_t Find(uint64_t hash, Matches matches) const {
    if (frozen_ != nullptr) {
      const uint32_t id = frozen_->FindOwn(static_cast<uint32_t>(hash), matches);
      if (id != kAbsent) return id;
    }
    return FindOwn(static_cast<uint32_t>(hash), matches);
  }

  // The same, but where there is none, it inserts `next` and returns that.
  template <typename Matches>
  uint32_t FindOrInsert(uint64_t hash, Matches matches, uint32_t next) {
    const auto own_hash = static_cast<uint32_t>(hash);
    if (frozen_ != nullptr) {
      const uint32_t id = frozen_->FindOwn(own_hash, matches);
      if (id != kAbsent) return id;
    }
    if (count_ * 2 >= mask_) Grow();
    Slot& slot = slots_[Probe(own_hash, matches)];
    if (slot.id_plus_one != 0) return slot.id_plus_one - 1;
    slot = {own_hash, next + 1};
    ++count_;
    return next;
  }

  // The id must be absent.
  void Insert(uint64_t hash, uint32_t id);

  void Reserve(uint32_t count);

 private:
  struct Slot {
    uint32_t hash;
    uint32_t id_plus_one;  // Zero in an empty slot.
  };

  // The place of the slot that matches, or else of the empty one that ends the search.
  template <typename Matches>
  uint32_t Probe(uint32_t hash, Matches matches) const {
    for (uint32_t at = hash & mask_;; at = (at + 1) & mask_) {
      const Slot slot = slots_[at];
      if (slot.id_plus_one == 0 || (slot.hash == hash && matches(slot.id_plus_one - 1))) return at;
    }
  }

  template <typename Matches>
  uint32_t FindOwn(uint32_t hash, Matches matches) const {
    return count_ == 0 ? kAbsent : slots_[Probe(hash, matches)].id_plus_one - 1;
  }

  void Grow();
  void Place(Slot slot);

  const InternIndex* frozen_;
  uint64_t seed_;
  std::vector<Slot> slots_;  // A power of two in size, and at most half full.
  uint32_t mask_ = 0;
  uint32_t count_ = 0;
};

}  // namespace umber

#endif  // UMBER_BASE_INTERN_INDEX_H_
