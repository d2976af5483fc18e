#include "hlsl/writer/layouts.h"

#include <algorithm>

#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

using core::RoundUp;

Layout OfScalars(Scalar scalar, uint32_t count) {
  return {count * ByteSize(scalar), std::max(ByteSize(scalar), 1U)};
}

// A count of zero stands for a runtime-sized array.
Layout Repeat(const Layout& element, uint32_t count, uint32_t wanted_stride, Packing packing) {
  if (element.size == 0) return element;
  const bool in_rows = packing == Packing::kRows;
  const uint32_t align = in_rows ? kConstantRowBytes : element.align;
  const auto stride = static_cast<uint32_t>(RoundUp(element.size, align));
  return {(std::max(count, 1U) - 1) * stride + (in_rows ? element.size : stride), align,
          element.matches && (stride == wanted_stride || count == 1)};
}

}  // namespace

uint64_t Layouts::Place(uint64_t end, const Layout& layout, Packing packing) {
  const uint64_t offset = RoundUp(end, layout.align);
  const bool straddles = offset % kConstantRowBytes + layout.size > kConstantRowBytes;
  return straddles && packing == Packing::kRows ? RoundUp(offset, kConstantRowBytes) : offset;
}

// The readers limit how deeply types nest, and so this recursion.
Layout Layouts::Of(TypeId id, Packing packing) {
  const core::Type type = types_[id];
  switch (type.kind) {
    case TypeKind::kMatrix: {
      const uint32_t rows = types_[type.element].count;
      const bool by_rows = type.Has(core::kHasRowMajor);
      return Repeat(OfScalars(type.scalar, by_rows ? type.count : rows),
                    by_rows ? rows : type.count, type.stride, packing);
    }
    case TypeKind::kArray:
      return Repeat(Of(type.element, packing), type.count, type.stride, packing);
    case TypeKind::kStruct: {
      Layout& known = packing == Packing::kRows ? structs_[id].in_rows : structs_[id].tight;
      if (known.align == 0) known = OfStruct(id, packing);
      return known;
    }
    default: return OfScalars(type.scalar, type.count);
  }
}

Layout Layouts::OfStruct(TypeId id, Packing packing) {
  Layout whole = {.align = 1};
  for (const core::Member& member : types_.Members(id)) {
    const Layout part = Of(member.type, packing);
    const auto offset = static_cast<uint32_t>(Place(whole.size, part, packing));
    whole = {offset + part.size, std::max(whole.align, part.align),
             whole.matches && part.matches && (offset == member.offset || part.size == 0)};
  }
  // An empty struct takes no room. FXC still starts a row for it, and DXC does not.
  if (packing == Packing::kRows && (whole.size != 0 || fxc_)) whole.align = kConstantRowBytes;
  if (packing == Packing::kTight)
    whole.size = static_cast<uint32_t>(RoundUp(whole.size, whole.align));
  return whole;
}

}  // namespace umber::hlsl::writer
