#include "core/transform/by_parts.h"
#include "core/transform/polyfill_tools.h"
#include "core/workarounds/passes.h"

namespace umber::core {
namespace {

Scalar ScalarOfResult(const Builder& b, const Instruction& call) {
  return b.types()[call.type].scalar;
}

Value UnsignedBits(Builder& b, Value value) {
  return b.Bitcast(ShapedLike(b, value, Scalar::kU32), value);
}

}  // namespace

Replacement ExpandReflect(Rewriter& b, const Instruction& call) {
  if (call.type != kVec2F) return kKeep;
  const Value twice = WithNumber(b, Op::kMul, b.Add(Op::kDot, kF32, call.operands), 2);
  return b.Binary(Op::kSub, call.lhs(), b.Add(Op::kScale, kVec2F, {call.rhs(), twice}));
}

Replacement ExpandScalarLength(Rewriter& b, const Instruction& call) {
  if (b.TypeOf(call.operand()) != kF32) return kKeep;
  return b.Unary(Op::kAbs, call.op == Op::kLength ? call.operand() : b.AddAs(Op::kSub, call));
}

Replacement ChangeSignBit(Rewriter& b, const Instruction& call) {
  constexpr uint32_t kSignBit = 1U << 31;
  if (ScalarOfResult(b, call) != Scalar::kF32) return kKeep;
  const Value bits = UnsignedBits(b, call.operand());
  return b.Bitcast(call.type, call.op == Op::kAbs ? WithNumber(b, Op::kAnd, bits, ~kSignBit)
                                                  : WithNumber(b, Op::kXor, bits, kSignBit));
}

Replacement ExpandHalfSaturate(Rewriter& b, const Instruction& call) {
  if (ScalarOfResult(b, call) != Scalar::kF16) return kKeep;
  return WithNumber(b, Op::kMin, WithNumber(b, Op::kMax, call.operand(), 0), 1);
}

Replacement ApplyByComponents(Rewriter& b, const Instruction& call) {
  return b.types()[call.type].kind == TypeKind::kVector ? ApplyByParts(b, call.op, call) : kKeep;
}

Replacement BroadcastAsFloat(Rewriter& b, const Instruction& call) {
  if (ScalarOfResult(b, call) != Scalar::kF16) return kKeep;
  const TypeId wide = ShapedLike(b, call.lhs(), Scalar::kF32);
  return b.Convert(call.type, b.Add(call.op, wide, {b.Convert(wide, call.lhs()), call.rhs()}));
}

// Only invocations that made the inner call can see its result, and they all see the same.
Replacement CollapseSubgroupMinMax(Rewriter& b, const Instruction& call) {
  Value inner = call.operand();
  while (const std::optional<Instruction> let = b.Match(inner, Op::kLet)) inner = let->operand();
  return b.Match(inner, Op::kSubgroupMin) || b.Match(inner, Op::kSubgroupMax) ? Replacement(inner)
                                                                              : kKeep;
}

// Each search makes a mask of the bit that it wants and all below it, or no mask for zero.
Replacement SearchByCounting(Rewriter& b, const Instruction& call) {
  const Value x = call.operand();
  Value mask = UnsignedBits(b, call.op == Op::kFirstLeadingBit ? InvertIfNegative(b, x) : x);
  if (call.op == Op::kFirstLeadingBit) {
    for (int shift = 1; shift < 32; shift *= 2)
      mask = b.Binary(Op::kOr, mask, WithNumber(b, Op::kShr, mask, shift));
  } else {
    const Value is_zero = WithNumber(b, Op::kEqual, mask, 0);
    mask = b.Select(is_zero, mask, b.Binary(Op::kXor, mask, WithNumber(b, Op::kSub, mask, 1)));
  }
  return b.Bitcast(call.type, WithNumber(b, Op::kSub, b.Unary(Op::kCountOneBits, mask), 1));
}

Replacement ComputeUnsigned(Rewriter& b, const Instruction& call) {
  if (ScalarOfResult(b, call) != Scalar::kI32) return kKeep;
  const Value first = UnsignedBits(b, call.operand());
  return b.Bitcast(call.type, call.op == Op::kNegate
                                  ? b.Binary(Op::kSub, b.Zero(b.TypeOf(first)), first)
                                  : b.Binary(call.op, first, UnsignedBits(b, call.rhs())));
}

Replacement CompareWithOne(Rewriter& b, const Instruction& comparison) {
  const TypeId type = b.TypeOf(comparison.lhs());
  if (b.types()[type].scalar != Scalar::kU32) return kKeep;
  const bool zero_is_right = b.AsConstant(comparison.rhs()) == b.constants().Zero(type);
  if (!zero_is_right && b.AsConstant(comparison.lhs()) != b.constants().Zero(type)) return kKeep;
  const Value other = zero_is_right ? comparison.lhs() : comparison.rhs();
  const Op op = comparison.op;
  if (op == Op::kEqual || op == (zero_is_right ? Op::kLessEqual : Op::kGreaterEqual))
    return WithNumber(b, Op::kLess, other, 1);
  if (op == Op::kNotEqual || op == (zero_is_right ? Op::kGreater : Op::kLess))
    return WithNumber(b, Op::kGreaterEqual, other, 1);
  // Nothing is below zero.
  const bool holds = op == Op::kLessEqual || op == Op::kGreaterEqual;
  return Value(b.constants().Splat(comparison.type, Constants::Bool(holds)));
}

}  // namespace umber::core
