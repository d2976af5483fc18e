#include "glsl/writer/layouts.h"

#include <algorithm>

namespace umber::glsl::writer {
namespace {

using core::RoundUp;

// That of an array or a struct.
constexpr uint32_t LeastAlignment(Packing packing) { return packing == Packing::kStd140 ? 16 : 4; }

Layout Repeated(Layout element, uint32_t count, uint32_t stride, Packing packing) {
  element.align = std::max(element.align, LeastAlignment(packing));
  if (RoundUp(element.size, element.align) != stride || element.must_be_block()) {
    element.fit = Fit::kNone;
  }
  element.size = uint64_t{stride} * std::max(count, 1U);
  return element;
}

}  // namespace

Layout Layouts::OfVector(Scalar scalar, uint32_t components) const {
  const uint32_t bytes = ByteSize(scalar);
  const bool exists = bytes == 4 || (has_doubles_ && scalar == Scalar::kF64);
  return {.fit = exists && components <= 4 ? Fit::kNatural : Fit::kNone,
          .align = bytes * (components == 3 ? 4 : components),
          .size = uint64_t{bytes} * components};
}

// One that has no floats is an array of its columns.
Layout Layouts::OfMatrix(const core::Type& type, Packing packing) const {
  const bool is_row_major = type.Has(core::kHasRowMajor);
  const uint32_t rows = types_[type.element].count;
  Layout layout = Repeated(OfVector(type.scalar, is_row_major ? type.count : rows),
                           is_row_major ? rows : type.count, type.stride, packing);
  if (IsFloat(type.scalar)) {
    (is_row_major ? layout.has_row_major : layout.has_column_major) = true;
  } else if (is_row_major) {
    layout.fit = Fit::kNone;
  }
  return layout;
}

Layout Layouts::OfStruct(TypeId type, Packing packing) {
  const std::span<const core::Member> members = types_.Members(type);
  Layout layout = {.fit = members.empty() ? Fit::kNone : Fit::kNatural,
                   .align = LeastAlignment(packing)};
  for (const core::Member& member : members) {
    const Layout inner = Of(member.type, packing);
    const bool can_place = member.offset >= layout.size && member.offset % inner.align == 0;
    const Fit placement = !can_place || inner.must_be_block()                  ? Fit::kNone
                          : member.offset == RoundUp(layout.size, inner.align) ? Fit::kNatural
                                                                               : Fit::kPadded;
    layout.fit = std::max({layout.fit, inner.fit, placement});
    layout.has_row_major |= inner.has_row_major;
    layout.has_column_major |= inner.has_column_major;
    layout.has_row_major_array |= inner.has_row_major &&
                                  types_[member.type].kind == TypeKind::kArray &&
                                  types_[types_.Innermost(member.type)].kind == TypeKind::kMatrix;
    layout.align = std::max(layout.align, inner.align);
    layout.size = member.offset + inner.size;
  }
  layout.size = RoundUp(layout.size, layout.align);
  const core::Type info = types_[type];
  if (info.size > layout.size && !info.Has(core::kRuntimeSized)) {
    layout.fit = std::max(layout.fit, Fit::kPadded);
    layout.size = RoundUp(info.size, layout.align);
  }
  return layout;
}

// The readers limit how deeply types nest.
Layout Layouts::Of(TypeId type, Packing packing) {
  const core::Type info = types_[type];
  switch (info.kind) {
    case TypeKind::kScalar:
    case TypeKind::kAtomic: return OfVector(info.scalar, 1);
    case TypeKind::kVector: return OfVector(info.scalar, info.count);
    case TypeKind::kMatrix: return OfMatrix(info, packing);
    case TypeKind::kArray:
      return Repeated(Of(info.element, packing), info.count, info.stride, packing);
    case TypeKind::kStruct: {
      Layout& known = of_structs_[Index(packing)][type];
      if (known.fit == Fit::kUnknown) known = OfStruct(type, packing);
      return known;
    }
    default: return {.fit = Fit::kNone, .align = 4};
  }
}

}  // namespace umber::glsl::writer
