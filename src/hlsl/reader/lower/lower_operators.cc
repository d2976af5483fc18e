// HLSL's operators. They have no guards, except that a shift count is masked.
#include "hlsl/reader/lower/function_lowering.h"

namespace umber::hlsl::reader {
namespace {

// The scalar that fills a vector or matrix, if it is plain that one does.
Value FillingScalar(const FoldingBuilder& b, Value value) {
  if (const std::optional<core::Instruction> rows = b.Match(value, Op::kConstruct)) {
    for (const Value row : rows->operands) {
      if (row != rows->operand()) return {};
    }
    value = rows->operand();
  }
  const std::optional<core::Instruction> splat = b.Match(value, Op::kSplat);
  return splat ? splat->operand() : Value();
}

}  // namespace

// A matrix is taken apart into rows, and put together again. A long vector may be folded component
// by component.
bool FunctionLowering::AffordOperation(const Type* type) {
  if (type->count > 4) return Spend(type->count / 4);
  return !type->has_rows() || folding() || Spend(3 * type->rows);
}

Value FunctionLowering::Operate(Op op, const Type* type, Value operand) {
  if (!AffordOperation(type)) return Unknown(TypeOf(type));
  const uint32_t first = builder_.body().size();
  return Relax(type, builder_.ComponentWise(op, TypeOf(type), {operand}), first);
}

Value FunctionLowering::Operate(Op op, const Type* type, Value lhs, Value rhs) {
  FoldingBuilder& b = builder_;
  const TypeId operands = TypeOf(type);
  const TypeId result_type =
      IsComparison(op) ? b.types().WithScalar(operands, Scalar::kBool) : operands;
  if (!AffordOperation(type)) return Unknown(result_type);
  if (IsComparison(op)) return b.ComponentWise(op, result_type, {lhs, rhs});
  const uint32_t first = b.body().size();
  Value result;
  if (IsShift(op)) {
    result = b.ByRows(operands, {lhs, rhs}, [&](TypeId, std::span<const Value> rows) {
      return Shift(op, rows[0], rows[1]);
    });
  } else if (op == Op::kMul && IsFloat(type->basic) && type->scalar_count() > 1) {
    result = Multiply(operands, lhs, rhs);
  } else {
    result = b.ComponentWise(op, operands, {lhs, rhs});
  }
  return Relax(type, result, first);
}

Value FunctionLowering::Shift(Op op, Value value, Value count) {
  FoldingBuilder& b = builder_;
  const TypeId type = b.TypeOf(value);
  count = b.ConvertScalars(Scalar::kU32, count);
  const Value mask = b.Number(b.TypeOf(count), BitWidth(b.types()[type].scalar) - 1);
  return b.Add(op, type, {value, b.Binary(Op::kAnd, count, mask)});
}

// Of float vectors or matrices.
Value FunctionLowering::Multiply(TypeId type, Value lhs, Value rhs) {
  FoldingBuilder& b = builder_;
  if (const Value scalar = FillingScalar(b, rhs)) return b.Add(Op::kScale, type, {lhs, scalar});
  if (const Value scalar = FillingScalar(b, lhs)) return b.Add(Op::kScale, type, {rhs, scalar});
  return b.ComponentWise(Op::kMul, type, {lhs, rhs});
}

Value FunctionLowering::Relax(const Type* type, Value value, uint32_t first_position) {
  if (IsMinimumPrecision(type->basic) && type->numeric() && value.is_local() &&
      value.local() >= first_position) {
    builder_.AddFlags(value.local(), core::kRelaxedPrecision);
  }
  return value;
}

void FunctionLowering::MarkPrecise(Value value) {
  if (!value.is_local()) return;
  builder_.AddFlags(value.local(), core::kPrecise);
  module_.NoteMark(core::kPrecise);
}

Value FunctionLowering::MarkNonUniform(Value index) {
  if (!index.is_local()) return index;
  module_.NoteMark(core::kNonUniform);
  return builder_.Add(Op::kLet, builder_.TypeOf(index), {index}, core::kNonUniform);
}

}  // namespace umber::hlsl::reader
