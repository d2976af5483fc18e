#include "wgsl/writer/layouts.h"

#include <algorithm>

#include "wgsl/writer/dialect.h"

namespace umber::wgsl::writer {
namespace {

uint32_t Aligned(uint32_t offset, uint32_t align) {
  return static_cast<uint32_t>(core::RoundUp(offset, align));
}

}  // namespace

// The readers limit how deeply types nest, and so this recursion.
Layouts::Layout Layouts::Of(TypeId id) {
  const core::Type type = types_[id];
  if (type.kind == TypeKind::kStruct) {
    if (structs_.Get(id).align == 0) {
      const Layout layout = OfStruct(id);
      structs_[id] = layout;
    }
    return structs_.Get(id);
  }
  if (IsFixed(id) || (type.kind != TypeKind::kArray && type.kind != TypeKind::kMatrix)) {
    return {type.size, std::max(type.align, 1U)};
  }
  const Layout element = Of(type.element);
  return {Aligned(element.size, element.align) * std::max(type.count, 1U), element.align};
}

Layouts::Layout Layouts::OfStruct(TypeId id) {
  const core::Type type = types_[id];
  const std::span<const core::Member> members = types_.Members(id);
  if (members.empty()) return {4, 4};
  Layout packed = {0, 1};
  uint32_t end = 0;
  bool fits = type.size != 0 && members[0].offset == 0;
  for (const core::Member& member : members) {
    const Layout part = Of(member.type);
    fits = fits && member.offset >= end && member.offset % part.align == 0;
    end = member.offset + part.size;
    packed = {Aligned(packed.size, part.align) + part.size, std::max(packed.align, part.align)};
  }
  if (fits && type.size >= end && type.align >= packed.align && type.size % type.align == 0) {
    return {type.size, type.align, packed.align};
  }
  return {Aligned(packed.size, packed.align), packed.align};
}

MemberAttributes Layouts::AttributesOf(TypeId type, uint32_t member) {
  const Layout whole = Of(type);
  if (whole.members_align == 0) return {};
  const std::span<const core::Member> members = types_.Members(type).subspan(member);
  const bool is_last = members.size() == 1;
  const uint32_t next = is_last ? whole.size : members[1].offset;
  const uint32_t end = members[0].offset + Of(members[0].type).size;
  const bool has_gap = Aligned(end, is_last ? whole.align : Of(members[1].type).align) != next &&
                       !types_[members[0].type].Has(core::kRuntimeSized);
  return {member == 0 && whole.align != whole.members_align ? whole.align : 0,
          has_gap ? next - members[0].offset : 0};
}

}  // namespace umber::wgsl::writer
