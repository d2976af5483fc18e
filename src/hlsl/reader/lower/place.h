// Where an expression's value is. Indices gather in a place until something loads or stores it, so
// `a.b[i].c` is one Access, and only the part that is named is ever read.
#ifndef UMBER_HLSL_READER_LOWER_PLACE_H_
#define UMBER_HLSL_READER_LOWER_PLACE_H_

#include <array>
#include <cstdint>
#include <span>

#include "core/ir/value.h"
#include "hlsl/reader/lower/ir_names.h"
#include "hlsl/reader/program/type.h"

namespace umber::hlsl::reader {

// Whether no other invocation can see memory in this space.
constexpr bool IsOwnMemory(Space space) {
  return IsOneOf(space, Space::kFunction, Space::kPrivate);
}

struct Place {
  enum class Kind : uint8_t {
    kValue,   // `root` is a value, which cannot be written.
    kMemory,  // `root` is a pointer. In a buffer, its type is laid out.
    kTexel,   // `root` is a texture of type `texture`, and the texel is at `coordinates`.
  };

  static constexpr uint32_t kMaxPath = 6;

  static Place OfValue(Value value, const Type* type) { return {Kind::kValue, type, value}; }
  static Place At(Value pointer, const Type* type) { return {Kind::kMemory, type, pointer}; }

  std::span<const Value> path() const { return {indices.data(), index_count}; }
  // Whether it is all of what its root and path name.
  bool whole() const { return swizzled == nullptr && bit_width == 0; }

  Kind kind = Kind::kValue;
  const Type* type = nullptr;
  Value root = {};

  const Type* texture = nullptr;
  Value coordinates = {};

  std::array<Value, kMaxPath> indices = {};
  uint8_t index_count = 0;

  // A bit-field's bits, within the integer that the path names.
  uint8_t bit_offset = 0;
  uint8_t bit_width = 0;

  bool precise = false;

  // If it is several scalars of the vector or matrix that the path names: that one's type, and the
  // scalars, as in `Expr::components`. `picked` is an index among them that is not constant.
  const Type* swizzled = nullptr;
  uint32_t components = 0;
  Value picked = {};
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_PLACE_H_
