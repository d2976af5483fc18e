// A builder that gives a constant, and adds nothing, for an operation on constants. It also sees
// through what it has built: a part of a Construct is the operand that went in.
#ifndef UMBER_HLSL_READER_LOWER_FOLDING_BUILDER_H_
#define UMBER_HLSL_READER_LOWER_FOLDING_BUILDER_H_

#include <cstdint>
#include <initializer_list>
#include <span>

#include "absl/functional/function_ref.h"
#include "core/ir/builder.h"

namespace umber::hlsl::reader {

class FoldingBuilder final : public core::Builder {
 public:
  FoldingBuilder(core::Module& module, core::Function& function);

  using RowFunction =
      absl::FunctionRef<core::Value(core::TypeId row_type, std::span<const core::Value> rows)>;

  // If `type` is a matrix, calls `row` for each of its HLSL rows, with that row of each operand
  // that is a matrix and the other operands whole, and joins the results. Otherwise calls it once.
  core::Value ByRows(core::TypeId type, std::span<const core::Value> operands, RowFunction row);
  core::Value ByRows(core::TypeId type, std::initializer_list<core::Value> operands,
                     RowFunction row) {
    return ByRows(type, std::span(operands), row);
  }

  // Adds a component-wise operation on scalars, vectors or matrices.
  core::Value ComponentWise(core::Op op, core::TypeId type, std::span<const core::Value> operands);
  core::Value ComponentWise(core::Op op, core::TypeId type,
                            std::initializer_list<core::Value> operands) {
    return ComponentWise(op, type, std::span(operands));
  }

  // A scalar, vector or matrix with this scalar everywhere.
  core::Value Fill(core::TypeId type, core::Value scalar);

  // The scalar, vector or matrix with each scalar converted to `scalar`.
  core::Value ConvertScalars(core::Scalar scalar, core::Value value);

 private:
  core::Value AddIntercepted(const core::Instruction& instruction) override;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_FOLDING_BUILDER_H_
