#include "msl/writer/raise/builtin_polyfills.h"

#include <numbers>

#include "core/ir/simplify.h"
#include "core/transform/by_parts.h"
#include "core/transform/polyfill_tools.h"
#include "core/transform/stage_values.h"

namespace umber::msl::writer {
namespace {

constexpr TypeId kHalves = VectorType(Scalar::kF16, 2);
constexpr TypeId kU64 = ScalarType(Scalar::kU64);

// The factor is rounded to the operand's type.
Value ScaleBy(Builder& b, const Instruction& call, double factor) {
  const TypeId scalar = ScalarType(b.types()[call.type].scalar);
  Value rounded = b.constants().Float(Scalar::kF32, static_cast<float>(factor));
  if (scalar != core::kF32) rounded = AddSimplified(b, Op::kConvert, scalar, {rounded});
  return b.Binary(Op::kMul, call.operand(), b.constants().Splat(call.type, rounded.constant()));
}

// With no such bit, the difference is -1.
Value FirstLeadingBit(Builder& b, const Instruction& call) {
  const Value top = b.Number(call.type, BitWidth(b.types()[call.type].scalar) - 1);
  const Value zeros = b.Unary(Op::kCountLeadingZeros, InvertIfNegative(b, call.operand()));
  return b.Add(Op::kSub, call.type, {top, zeros}, core::kNativeArithmetic);
}

Value FirstTrailingBit(Builder& b, const Instruction& call) {
  const Value x = call.operand();
  return b.Add(
      Op::kSelect, call.type,
      {WithNumber(b, Op::kEqual, x, 0), AddSimplified(b, Op::kNot, call.type, {b.Zero(call.type)}),
       b.Unary(Op::kCountTrailingZeros, x)});
}

Value Ballot(Builder& b, const Instruction& call) {
  const Value size = AddBuiltinInput(b, Builtin::kSubgroupSize);
  const Value all = b.constants().FromBits(Scalar::kU64, ~uint64_t{0});
  const Value lanes = b.Binary(Op::kShr, all, b.Binary(Op::kSub, b.U32(64), size));
  const Value votes = b.Binary(Op::kAnd, b.Add(kBallot, kU64, call.operands), lanes);
  return b.Add(Op::kConstruct, call.type, {b.Bitcast(core::kVec2U, votes), b.Zero(core::kVec2U)});
}

// Metal moves no bools between invocations.
Value Exchange(Builder& b, Op op, Value value, Value lane = {}) {
  const TypeId type = b.TypeOf(value);
  const bool is_bool = b.types()[type].scalar == Scalar::kBool;
  const Value operands[] = {is_bool ? b.Convert(ShapedLike(b, value, Scalar::kU32), value) : value,
                            lane};
  return b.Convert(type, b.Add(op, b.TypeOf(operands[0]), std::span(operands, lane ? 2 : 1)));
}

// Metal leaves `%` undefined for a negative operand. No step here can overflow.
Value SignedRemainder(Builder& b, const Instruction& call) {
  const Value product =
      b.Add(Op::kMul, call.type, {b.AddAs(Op::kDiv, call), call.rhs()}, core::kNativeArithmetic);
  return b.Add(Op::kSub, call.type, {call.lhs(), product}, core::kNativeArithmetic);
}

Value TransposeByParts(Builder& b, const Instruction& call) {
  return BuildByParts(b, call.type, [&](Value row) {
    return BuildByParts(b, b.types()[call.type].element, [&](Value column) {
      return PartAt(b, PartAt(b, call.operand(), column), row);
    });
  });
}

Replacement PolyfillPartial(Rewriter& b, const Instruction& call) {
  const Value x = call.operand();
  const core::Type type = b.types()[b.TypeOf(x)];
  const bool is_float = IsFloat(type.scalar);
  const bool is_scalar = type.count == 1;
  switch (call.op) {
    case Op::kRem:
      if (is_float) return b.AddAs(kFmod, call);
      return IsSigned(type.scalar) ? SignedRemainder(b, call) : core::kKeep;
    case Op::kClamp:
      if (is_float || AreOrdered(b.module(), call.argument(1), call.argument(2)))
        return core::kKeep;
      return b.Binary(Op::kMin, b.Binary(Op::kMax, x, call.argument(1)), call.argument(2));
    case Op::kSign:
      if (is_float) return core::kKeep;
      if (IsUnsigned(type.scalar)) return WithNumber(b, Op::kMin, x, 1);
      return b.Add(Op::kClamp, call.type, {x, b.Number(call.type, -1), b.Number(call.type, 1)});
    case Op::kTanh:  // Only that of floats is precise.
      if (type.scalar != Scalar::kF16) return core::kKeep;
      return b.Convert(call.type, b.Unary(Op::kTanh, b.Convert(ShapedLike(b, x, Scalar::kF32), x)));
    case Op::kDot:
      if (is_float && !is_scalar) return core::kKeep;
      return is_scalar ? SumOfProducts(b, call)
                       : CallHelper(b, call, "integer_dot", core::SumOfProducts);
    case Op::kLength: return is_scalar ? b.Unary(Op::kAbs, x) : core::kKeep;
    case Op::kDistance:
      return is_scalar ? b.Unary(Op::kAbs, b.Binary(Op::kSub, x, call.rhs())) : core::kKeep;
    case Op::kNormalize:
    case Op::kFaceForward:
    case Op::kReflect:
    case Op::kRefract: return is_scalar ? InPlane(b, call) : core::kKeep;
    case Op::kTranspose: return is_float ? kKeep : TransposeByParts(b, call);
    default:
      if (type.scalar != Scalar::kBool) return core::kKeep;
      return Exchange(b, call.op, x, call.operands.size() > 1 ? call.rhs() : Value());
  }
}

}  // namespace

Replacement PolyfillBuiltin(Rewriter& b, const Instruction& call) {
  const Value x = call.operand();
  switch (call.op) {
    case Op::kDegrees: return ScaleBy(b, call, 180 / std::numbers::pi);
    case Op::kRadians: return ScaleBy(b, call, std::numbers::pi / 180);
    case Op::kQuantizeToF16:
      return b.Convert(call.type, b.Convert(ShapedLike(b, x, Scalar::kF16), x));
    case Op::kPack2x16Float: return b.Bitcast(kU32, b.Convert(kHalves, x));
    case Op::kUnpack2x16Float: return b.Convert(call.type, b.Bitcast(kHalves, x));
    case Op::kFirstLeadingBit: return FirstLeadingBit(b, call);
    case Op::kFirstTrailingBit: return FirstTrailingBit(b, call);
    case Op::kAtomicCompareExchange:
      return ExchangeResult(b, call,
                            b.Add(kCompareExchange, b.TypeOf(call.argument(1)), call.operands));
    case Op::kSubgroupBallot: return Ballot(b, call);
    case Op::kSubgroupAllEqual:
      return b.Unary(Op::kSubgroupAll,
                     b.Binary(Op::kEqual, x, Exchange(b, Op::kSubgroupBroadcastFirst, x)));
    case Op::kSubgroupCountBits:
    case Op::kSubgroupExclusiveCountBits: return CountTrue(b, call);
    case Op::kQuadSwapX: return Exchange(b, kQuadShuffleXor, x, b.U32(1));
    case Op::kQuadSwapY: return Exchange(b, kQuadShuffleXor, x, b.U32(2));
    case Op::kQuadSwapDiagonal: return Exchange(b, kQuadShuffleXor, x, b.U32(3));
    default: return PolyfillPartial(b, call);
  }
}

}  // namespace umber::msl::writer
