#include "test/random/layout.h"

#include <algorithm>

namespace umber::test::random {
namespace {

constexpr int kWordsInRow = 4;

int RoundUp(int number, int step) { return (number + step - 1) / step * step; }

struct LayoutRules {
  Layout Of(const Type& type, bool row_major = false) const {
    switch (type.shape) {
      case Shape::kScalar: return {{0}, 1, 1};
      case Shape::kVector: return OfVector(type.count);
      case Shape::kStruct: return OfStruct(type);
      case Shape::kMatrix:
        if (is_hlsl && !row_major) return OfColumns(type.count, type.element->count);
        break;
      case Shape::kArray: break;
    }
    return Repeat(Of(*type.element), type.count);
  }

  static Layout OfVector(int count) {
    Layout vector = {.size = count, .align = count == 2 ? 2 : kWordsInRow};
    for (int i = 0; i < count; ++i) vector.offsets.push_back(i);
    return vector;
  }

  Layout Repeat(const Layout& element, int count) const {
    Layout whole = {.align = std::max(element.align, least_composite_align)};
    for (int i = 0; i < count; ++i) {
      for (int offset : element.offsets) whole.offsets.push_back(whole.size + offset);
      whole.size += RoundUp(element.size, whole.align);
    }
    return whole;
  }

  Layout OfColumns(int rows, int columns) const {
    const Layout stored = Repeat(OfVector(rows), columns);
    Layout matrix = stored;
    for (int lane = 0; lane < rows * columns; ++lane) {
      matrix.offsets[lane] = stored.offsets[lane % columns * rows + lane / columns];
    }
    return matrix;
  }

  Layout OfStruct(const Type& type) const {
    Layout whole = {.align = least_composite_align};
    for (const Member& member : type.members) {
      const Layout part = Of(*member.type, member.row_major);
      const int align = std::max(part.align, member.align);
      const bool packs = is_hlsl && member.type->shape == Shape::kVector &&
                         whole.size % kWordsInRow + part.size <= kWordsInRow;
      const int start = packs ? whole.size : RoundUp(whole.size, align);
      for (int offset : part.offsets) whole.offsets.push_back(start + offset);
      whole.size = start + part.size + member.padding;
      whole.align = std::max(whole.align, align);
    }
    whole.size = RoundUp(whole.size, whole.align);
    return whole;
  }

  bool is_hlsl;
  int least_composite_align;
};

}  // namespace

Layout LayOut(const Type& type, Language language, Space space) {
  const bool is_hlsl = language == Language::kHlsl;
  return LayoutRules{is_hlsl, is_hlsl && space == Space::kUniform ? kWordsInRow : 1}.Of(type);
}

}  // namespace umber::test::random
