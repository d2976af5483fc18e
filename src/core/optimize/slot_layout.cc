#include "core/optimize/slot_layout.h"

#include <algorithm>

namespace umber::core {
namespace {

constexpr uint64_t kMaxArraySlots = 128;
constexpr uint64_t kMaxStructSlots = 1024;

}  // namespace

// The readers limit how deeply types nest, and so this recursion.
SlotLayout::Entry SlotLayout::Describe(TypeId id) {
  const Type type = types_[id];
  uint64_t count = 1;
  bool opaque = false;
  uint32_t first_offset = 0;
  if (type.kind == TypeKind::kArray) {
    count = uint64_t{type.count} * Count(type.element);
    opaque =
        count == 0 || count > kMaxArraySlots || IsOpaque(type.element) || !type.constructible();
  } else if (type.kind == TypeKind::kStruct) {
    for (const Member& member : types_.Members(id)) Count(member.type);
    first_offset = static_cast<uint32_t>(offsets_.size());
    count = 0;
    for (const Member& member : types_.Members(id)) {
      offsets_.push_back(static_cast<uint32_t>(count));
      count += Count(member.type);
    }
    opaque = count > kMaxStructSlots;
  } else {
    opaque = !type.scalar_or_vector() && type.kind != TypeKind::kMatrix &&
             type.kind != TypeKind::kAddress;
  }
  return entries_[id] = {opaque ? 1 : static_cast<uint32_t>(count), opaque, true, first_offset};
}

uint32_t SlotLayout::Offset(TypeId id, uint64_t index) {
  const Type type = types_[id];
  const auto part = static_cast<uint32_t>(std::min<uint64_t>(index, type.count - 1));
  if (type.kind == TypeKind::kArray) return part * Count(type.element);
  const uint32_t first = EntryOf(id).first_offset;
  return offsets_[first + part];
}

}  // namespace umber::core
