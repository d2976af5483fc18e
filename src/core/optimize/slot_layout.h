// How the optimizer splits a variable. Each scalar, vector, matrix or address in it has a *slot*,
// which holds its value. Any other part, and an array that is too large, is *opaque*: it has one
// slot that never holds a value.
#ifndef UMBER_CORE_OPTIMIZE_SLOT_LAYOUT_H_
#define UMBER_CORE_OPTIMIZE_SLOT_LAYOUT_H_

#include <cstdint>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"

namespace umber::core {

class SlotLayout {
 public:
  explicit SlotLayout(const Types& types) : types_(types) {}

  uint32_t Count(TypeId type) { return IsFixed(type) ? 1 : EntryOf(type).count; }
  bool IsOpaque(TypeId type) { return !IsFixed(type) && EntryOf(type).opaque; }
  // Whether its parts have slots of their own.
  bool IsSplit(TypeId type) {
    return !IsFixed(type) && types_[type].aggregate() && !EntryOf(type).opaque;
  }

  // The first slot of a part of a type that is split. An index past the end means the last.
  uint32_t Offset(TypeId id, uint64_t index);

 private:
  struct Entry {
    uint32_t count : 30 = 0;
    uint32_t opaque : 1 = 0;
    uint32_t known : 1 = 0;
    uint32_t first_offset = 0;  // Of a struct's members, in `offsets_`.
  };

  Entry EntryOf(TypeId type) {
    const Entry entry = entries_.Get(type);
    return entry.known ? entry : Describe(type);
  }
  Entry Describe(TypeId id);

  const Types& types_;
  IdTable<TypeId, Entry> entries_;
  std::vector<uint32_t> offsets_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_SLOT_LAYOUT_H_
