#include "base/intern_index.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace umber {

InternIndex::InternIndex(const InternIndex* frozen)
    : frozen_(frozen),
      seed_(frozen != nullptr ? frozen->seed_ : HashMix(1, reinterpret_cast<uintptr_t>(this))) {}

void InternIndex::Insert(uint64_t hash, uint32_t id) {
  if (count_ * 2 >= mask_) Grow();
  Place({static_cast<uint32_t>(hash), id + 1});
  ++count_;
}

void InternIndex::Grow() { Reserve(std::max(count_ * 4, 16U)); }

void InternIndex::Reserve(uint32_t count) {
  const uint32_t size = std::bit_ceil(count * 2);
  if (size <= slots_.size()) return;
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(size));
  mask_ = size - 1;
  for (const Slot slot : old) {
    if (slot.id_plus_one != 0) Place(slot);
  }
}

void InternIndex::Place(Slot slot) {
  slots_[Probe(slot.hash, [](uint32_t) { return false; })] = slot;
}

}  // namespace umber
