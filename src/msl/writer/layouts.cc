// The readers limit how deeply types nest, and so the recursion here.
#include "msl/writer/layouts.h"

#include <algorithm>

#include "core/transform/pass_tools.h"
#include "msl/writer/dialect.h"

namespace umber::msl::writer {

using core::RoundUp;

void Layouts::Add(const core::Global& global) {
  const TypeId memory = ContentsOf(types_, global);
  if (SpaceOf(memory) == Space::kWorkgroup) Mark(Pointee(memory), kShared);
  if (!IsBufferSpace(SpaceOf(memory))) return;
  Mark(Pointee(memory), CanWrite(AccessOf(memory)) ? kInBuffer | kWritten : kInBuffer);
}

void Layouts::Mark(TypeId type, uint8_t uses) {
  if (IsFixed(type)) return;
  const core::Type info = types_[type];
  if (info.kind == TypeKind::kArray) return Mark(info.element, uses | kNested);
  if (info.kind != TypeKind::kStruct || (structs_[type].uses & uses) == uses) return;
  structs_[type].uses |= uses;
  for (const core::Member& member : types_.Members(type)) Mark(member.type, uses | kNested);
}

Layouts::Extent Layouts::ExtentOf(TypeId id, bool is_packed) {
  const core::Type type = types_[id];
  switch (type.kind) {
    case TypeKind::kStruct: return LayOut(id).extent;
    case TypeKind::kArray: {
      const Extent element = ExtentOf(type.element, IsPacked(id, 0));
      return {element.size * std::max(type.count, 1U), element.align,
              element.is_exact && element.size == type.stride};
    }
    case TypeKind::kMatrix: return {type.size, type.align, IsFixed(id)};
    case TypeKind::kVector:
      if (is_packed) return {type.size, type.stride};
      return {type.align, type.align};
    default: return {type.size, std::max(type.align, 1U)};
  }
}

const Layouts::Known& Layouts::LayOut(TypeId id) {
  Known& known = structs_[id];
  if (known.extent.align != 0) return known;
  const core::Type type = types_[id];
  const std::span<const core::Member> members = types_.Members(id);
  known.first_member = static_cast<uint32_t>(members_.size());
  members_.resize(members_.size() + members.size() + 1);

  const bool in_buffer = (known.uses & kInBuffer) != 0;
  Extent whole = {.align = 1};
  const auto pad_to = [&](uint64_t offset, uint32_t align) {
    const bool is_short = in_buffer && RoundUp(whole.size, align) < offset;
    return is_short ? static_cast<uint32_t>(offset - whole.size) : 0;
  };
  for (size_t i = 0; i < members.size(); ++i) {
    const auto [name, member_type, offset] = members[i];
    const core::Type part = types_[member_type];
    const bool is_last = i + 1 == members.size();
    const bool is_followed = !is_last || (known.uses & kNested) != 0;
    const uint64_t next = is_last ? type.size : members[i + 1].offset;
    const bool is_packed =
        part.kind == TypeKind::kVector && part.scalar != Scalar::kBool &&
        (offset % part.align != 0 || (is_followed && uint64_t{offset} + part.align > next) ||
         ((known.uses & kNested) != 0 && type.size % part.align != 0) ||
         ((known.uses & kWritten) != 0 && part.count == 3));
    const Extent extent = ExtentOf(member_type, is_packed);
    whole.is_exact &= extent.is_exact && offset % extent.align == 0 && offset >= whole.size;
    members_[known.first_member + i] = {pad_to(offset, extent.align), is_packed};
    whole.size = offset + extent.size;
    whole.align = std::max(whole.align, extent.align);
  }
  if (!type.Has(core::kRuntimeSized)) {
    members_[known.first_member + members.size()].padding = pad_to(type.size, whole.align);
  }
  whole.size = RoundUp(std::max<uint64_t>({whole.size, type.size, 1}), whole.align);
  known.extent = whole;
  return known;
}

std::span<const Layouts::Member> Layouts::MembersOf(TypeId type) {
  if (structs_[type].uses == 0) return {};
  const uint32_t first = LayOut(type).first_member;
  return std::span(members_).subspan(first, types_[type].count + 1);
}

bool Layouts::IsPacked(TypeId whole, uint32_t index) {
  const core::Type type = types_[whole];
  if (type.kind == TypeKind::kStruct) {
    const std::span<const Member> members = MembersOf(whole);
    return !members.empty() && members[index].is_packed;
  }
  const core::Type element = types_[type.element];
  return type.kind == TypeKind::kArray && element.kind == TypeKind::kVector && type.stride != 0 &&
         type.stride < element.align;
}

}  // namespace umber::msl::writer
