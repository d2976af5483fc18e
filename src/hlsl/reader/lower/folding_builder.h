// A builder that gives a constant, and adds nothing, for an operation on constants. It also sees
// through what it has built: a part of a Construct is the operand that went in.
#ifndef UMBER_HLSL_READER_LOWER_FOLDING_BUILDER_H_
#define UMBER_HLSL_READER_LOWER_FOLDING_BUILDER_H_

#include <initializer_list>
#include <span>

#include "absl/functional/function_ref.h"
#include "core/ir/builder.h"
#include "hlsl/reader/lower/ir_names.h"
#include "hlsl/reader/program/declaration.h"

namespace umber::hlsl::reader {

// A bit-field's place in the integer that holds it.
struct BitRange {
  uint32_t offset;
  uint32_t width;
};

class FoldingBuilder final : public core::Builder {
 public:
  FoldingBuilder(core::Module& module, core::Function& function);

  using RowFunction = absl::FunctionRef<Value(TypeId row_type, std::span<const Value> rows)>;

  // If `type` is a matrix, calls `row` for each of its HLSL rows, with that row of each operand
  // that is a matrix and the other operands whole, and joins the results. Otherwise calls it once.
  Value ByRows(TypeId type, std::span<const Value> operands, RowFunction row);
  Value ByRows(TypeId type, std::initializer_list<Value> operands, RowFunction row) {
    return ByRows(type, std::span(operands), row);
  }

  // Adds a component-wise operation on scalars, vectors or matrices.
  Value ComponentWise(Op op, TypeId type, std::span<const Value> operands);
  Value ComponentWise(Op op, TypeId type, std::initializer_list<Value> operands) {
    return ComponentWise(op, type, std::span(operands));
  }

  // A scalar, vector or matrix with this scalar everywhere.
  Value Fill(TypeId type, Value scalar);

  // The scalar, vector or matrix with each scalar converted to `scalar`.
  Value ConvertScalars(Scalar scalar, Value value);

  // Of an integer scalar or vector.
  Value ShiftBy(Op op, Value value, uint32_t count);

  Value ReadBits(Value holder, BitRange bits, const Type* type);
  // Gives the holder's new value.
  Value WriteBits(Value holder, BitRange bits, Value value);

  // The pointer to what a buffer's handle leads to.
  Value ContentsOf(Value buffer) {
    return Add(Op::kBufferContents, types()[TypeOf(buffer)].contents_pointer(), {buffer});
  }

  // Of the value's type.
  core::Type InfoOf(Value value) const { return types()[TypeOf(value)]; }

 private:
  Value Mask(Value value, uint64_t mask);
  Value AddIntercepted(const core::Instruction& instruction) override;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_FOLDING_BUILDER_H_
