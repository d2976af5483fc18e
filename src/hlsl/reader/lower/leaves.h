// The scalars and objects of some values, in order, from which values of other types are built. It
// takes a value apart no further than it must.
#ifndef UMBER_HLSL_READER_LOWER_LEAVES_H_
#define UMBER_HLSL_READER_LOWER_LEAVES_H_

#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "base/compiler.h"
#include "hlsl/reader/lower/function_lowering.h"

namespace umber::hlsl::reader {

// A longer array is converted in a loop, unless it is a constant.
inline constexpr uint32_t kMaxUnrolledElements = 16;

// A field's, an element's, a row's or a component's.
const Type* PartType(const Type* type, uint32_t index);

class Leaves {
 public:
  struct Piece {
    Value value;
    const Type* type;
    uint32_t taken = 0;  // Of its parts, once it is open.
    bool open = false;
  };

  Leaves(FunctionLowering& lowering, std::span<const Piece> values)
      : f_(lowering), b_(lowering.builder()), pieces_(values.rbegin(), values.rend()) {}
  Leaves(FunctionLowering& lowering, Value value, const Type* type)
      : f_(lowering), b_(lowering.builder()), pieces_{Piece{value, type}} {}

  // A value made of the next leaves, each converted. There must be enough.
  UMBER_NOINLINE Value Take(const Type* type);

 private:
  Piece& Next();
  Piece PartOf(const Piece& whole, uint32_t index);
  Value TakeWhole(const Type* type);
  Value TakeParts(const Type* type);
  Value TakeComponents(const Type* type);

  FunctionLowering& f_;
  FoldingBuilder& b_;
  absl::InlinedVector<Piece, 8> pieces_;  // The last comes first.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_LEAVES_H_
