#include "hlsl/reader/lower/interface/matrix_tails.h"

#include <algorithm>
#include <vector>

namespace umber::hlsl::reader {
namespace {

using core::Member;

// The type that ends within `room` bytes. The checker limits how deeply types nest.
TypeId FitInto(core::Types& types, TypeId id, uint64_t room) {
  const core::Type type = types[id];
  if (type.size <= room || !type.Has(core::kHasMatrix)) return id;
  if (type.kind == core::TypeKind::kMatrix) {
    return type.Has(core::kHasRowMajor) || type.array_of_columns() ? id : types.AsColumns(id);
  }
  if (type.kind == core::TypeKind::kArray) {
    const uint64_t last = uint64_t{type.stride} * (type.count - 1);
    return types.Array(FitInto(types, type.element, room - last), type.count, type.stride);
  }
  const core::Struct original = types.StructOf(id);
  std::vector<Member> members(original.members.begin(), original.members.end());
  Member& last = *std::ranges::max_element(members, {}, &Member::offset);
  const TypeId fitted = FitInto(types, last.type, room - last.offset);
  if (fitted == last.type) return id;
  last.type = fitted;
  return types.AddStruct({original.name, members}, type.size, type.align);
}

}  // namespace

void FreeMatrixTails(core::Types& types, std::span<Member> members) {
  const auto has_matrix = [&](const Member& member) {
    return types[member.type].Has(core::kHasMatrix);
  };
  if (std::ranges::none_of(members, has_matrix)) return;
  std::vector<Member*> in_order;
  for (Member& member : members) in_order.push_back(&member);
  std::ranges::stable_sort(in_order, {}, &Member::offset);
  for (size_t i = 0; i + 1 < in_order.size(); ++i) {
    Member& member = *in_order[i];
    const uint32_t room = in_order[i + 1]->offset - member.offset;
    if (room != 0) member.type = FitInto(types, member.type, room);
  }
}

}  // namespace umber::hlsl::reader
