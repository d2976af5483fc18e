#include "hlsl/reader/lower/folding_builder.h"

#include "absl/container/inlined_vector.h"
#include "core/constant/components.h"
#include "core/ir/simplify.h"

namespace umber::hlsl::reader {

FoldingBuilder::FoldingBuilder(core::Module& module, core::Function& function)
    : Builder(module, function) {
  Intercept(&core::kSimplifiable);
}

Value FoldingBuilder::AddIntercepted(const core::Instruction& instruction) {
  const Value simpler = Simplify(*this, instruction);
  if (simpler) return simpler;
  // HLSL promises no more of these than its compilers' own operators give.
  constexpr core::Features kCanOverflow = {Op::kNegate, Op::kAdd, Op::kSub, Op::kMul, Op::kAbs};
  const bool is_native = instruction.op == Op::kRem || (kCanOverflow.Has(instruction.op) &&
                                                        IsSigned(types()[instruction.type].scalar));
  return Append(instruction.op, instruction.type, instruction.operands,
                instruction.flags | (is_native ? core::kNativeArithmetic : 0));
}

Value FoldingBuilder::ByRows(TypeId type, std::span<const Value> operands, RowFunction row) {
  const core::Type info = types()[type];
  if (info.kind != core::TypeKind::kMatrix) return row(type, operands);
  absl::InlinedVector<Value, 4> results;
  for (uint32_t i = 0; i < info.count; ++i) {
    absl::InlinedVector<Value, 4> rows;
    for (const Value operand : operands) {
      const bool is_matrix = types()[TypeOf(operand)].kind == core::TypeKind::kMatrix;
      rows.push_back(is_matrix ? Extract(operand, i) : operand);
    }
    results.push_back(row(info.element, rows));
  }
  return Add(Op::kConstruct, type, results);
}

Value FoldingBuilder::ComponentWise(Op op, TypeId type, std::span<const Value> operands) {
  if (types()[type].kind != core::TypeKind::kMatrix) return Add(op, type, operands);
  return ByRows(type, operands,
                [&](TypeId row, std::span<const Value> rows) { return Add(op, row, rows); });
}

Value FoldingBuilder::Fill(TypeId type, Value scalar) {
  const core::Type info = types()[type];
  if (info.kind != core::TypeKind::kMatrix) return Splat(type, scalar);
  const absl::InlinedVector<Value, 4> rows(info.count, Splat(info.element, scalar));
  return Add(Op::kConstruct, type, rows);
}

Value FoldingBuilder::ConvertScalars(Scalar scalar, Value value) {
  const TypeId from = TypeOf(value);
  const TypeId to = types().WithScalar(from, scalar);
  return to == from ? value : ComponentWise(Op::kConvert, to, {value});
}

Value FoldingBuilder::ShiftBy(Op op, Value value, uint32_t count) {
  if (count == 0) return value;
  return Binary(op, value, Number(types().WithScalar(TypeOf(value), Scalar::kU32), count));
}

Value FoldingBuilder::Mask(Value value, uint64_t mask) {
  const Scalar scalar = InfoOf(value).scalar;
  return Binary(Op::kAnd, value, constants().FromBits(scalar, Wrap(scalar, mask)));
}

Value FoldingBuilder::ReadBits(Value holder, BitRange bits, const Type* type) {
  const Scalar scalar = ScalarOf(type->basic);
  if (!IsSigned(scalar)) {
    const Value low = ShiftBy(Op::kShr, holder, bits.offset);
    return Convert(ScalarType(scalar), Mask(low, core::LowMask(bits.width)));
  }
  // The top bit is no sign in an enum that has no negative values.
  if (scalar == Scalar::kI32 && type->Is(TypeKind::kEnum) && !type->enumeration->has_negatives)
    return Convert(core::kI32, ReadBits(holder, bits, ScalarType(Basic::kUint)));
  const uint32_t spare = BitWidth(scalar) - bits.width;
  const Value high = ShiftBy(Op::kShl, Convert(ScalarType(scalar), holder), spare - bits.offset);
  return ShiftBy(Op::kShr, high, spare);
}

Value FoldingBuilder::WriteBits(Value holder, BitRange bits, Value value) {
  const uint64_t mask = core::LowMask(bits.width);
  const Value placed = ShiftBy(Op::kShl, Mask(Convert(TypeOf(holder), value), mask), bits.offset);
  const Value others = Mask(holder, ~(mask << bits.offset));
  const bool alone = others.is_constant() && constants()[others.constant()].zero;
  return alone ? placed : Binary(Op::kOr, others, placed);
}

}  // namespace umber::hlsl::reader
