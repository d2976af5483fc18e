// A hash table from instructions to their positions, for finding common subexpressions. It holds
// only the latest of equal instructions, since an earlier one has gone out of scope.
#ifndef UMBER_CORE_OPTIMIZE_VALUE_TABLE_H_
#define UMBER_CORE_OPTIMIZE_VALUE_TABLE_H_

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/intern_index.h"

namespace umber::core {

class ValueTable {
 public:
  static constexpr uint32_t kEmpty = ~uint32_t{0};

  explicit ValueTable(uint32_t expected_count)
      : slots_(std::bit_ceil(expected_count | kLeastSize)) {}

  // The first state for HashMix, which a shader cannot know.
  uint64_t seed() const { return seed_; }

  // The position with this hash for which `matches` holds, or else kEmpty, for the caller to
  // replace. It lasts until the next call.
  template <typename Matches>
  uint32_t& Find(uint64_t wide_hash, Matches matches) {
    if (2 * count_ >= slots_.size()) Grow();
    const auto hash = static_cast<uint32_t>(wide_hash);
    const size_t mask = slots_.size() - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
      Slot& slot = slots_[at];
      if (slot.position == kEmpty) {
        ++count_;
        slot.hash = hash;
        return slot.position;
      }
      if (slot.hash == hash && matches(slot.position)) return slot.position;
    }
  }

 private:
  static constexpr uint32_t kLeastSize = 64;

  struct Slot {
    uint32_t hash = 0;
    uint32_t position = kEmpty;
  };

  void Grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    const size_t mask = slots_.size() - 1;
    for (const Slot slot : old) {
      if (slot.position == kEmpty) continue;
      size_t at = slot.hash & mask;
      while (slots_[at].position != kEmpty) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  const uint64_t seed_ = InternIndex().seed();
  std::vector<Slot> slots_;
  uint32_t count_ = 0;
};

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_VALUE_TABLE_H_
