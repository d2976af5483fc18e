#include "core/transform/math_polyfills.h"

#include "core/transform/polyfill_tools.h"

namespace umber::core {
namespace {

// log(x + sqrt(x * x ± 1))
Value AcoshOrAsinh(Builder& b, const Instruction& call) {
  const Value x = call.operand();
  const Value sum =
      WithNumber(b, call.op == Op::kAcosh ? Op::kSub : Op::kAdd, b.Binary(Op::kMul, x, x), 1);
  return b.Unary(Op::kLog, b.Binary(Op::kAdd, x, b.Unary(Op::kSqrt, sum)));
}

Value Atanh(Builder& b, const Instruction& call) {
  const Value one = b.Number(call.type, 1);
  const Value ratio =
      b.Add(Op::kDiv, call.type,
            {b.Binary(Op::kAdd, one, call.operand()), b.Binary(Op::kSub, one, call.operand())});
  return WithNumber(b, Op::kMul, b.Unary(Op::kLog, ratio), 0.5);
}

// The fraction keeps its sign. Every f16 is a normal f32 or zero, and a subnormal f32 may count as
// zero.
Value Frexp(Builder& b, const Instruction& call) {
  const Value x = b.Convert(ShapedLike(b, call.operand(), Scalar::kF32), call.operand());
  const Value bits = b.Bitcast(ShapedLike(b, x, Scalar::kU32), x);
  const Value biased = b.Bitcast(ShapedLike(b, x, Scalar::kI32),
                                 WithNumber(b, Op::kAnd, WithNumber(b, Op::kShr, bits, 23), 0xff));
  const Value is_zero = WithNumber(b, Op::kEqual, biased, 0);
  const Value half_to_one =
      WithNumber(b, Op::kOr, WithNumber(b, Op::kAnd, bits, 0x807fffff), 0x3f000000);
  const Value fraction = b.Select(is_zero, x, b.Bitcast(b.TypeOf(x), half_to_one));
  return b.Add(Op::kConstruct, call.type,
               {b.Convert(b.TypeOf(call.operand()), fraction),
                b.Select(is_zero, biased, WithNumber(b, Op::kSub, biased, 126))});
}

Value Modf(Builder& b, const Instruction& call) {
  const Value whole = b.Unary(Op::kTrunc, call.operand());
  return b.Add(Op::kConstruct, call.type, {b.Binary(Op::kSub, call.operand(), whole), whole});
}

// This takes two steps, since the result can be finite where the power of two is not.
Value Ldexp(Builder& b, const Instruction& call) {
  const Value first = WithNumber(b, Op::kShr, call.rhs(), 1);
  Value result = call.lhs();
  for (const Value exponent : {first, b.Binary(Op::kSub, call.rhs(), first)}) {
    result = b.Binary(Op::kMul, result, b.Unary(Op::kExp2, b.Convert(call.type, exponent)));
  }
  return result;
}

// The field goes to the top, and comes down with or without its sign. An empty one would need a
// shift by the whole width.
Value ExtractBits(Builder& b, const Instruction& call) {
  const TypeId counts = ShapedLike(b, call.operand(), Scalar::kU32);
  const Value down = b.Binary(Op::kSub, b.U32(32), call.argument(2));
  const Value up = b.Splat(counts, b.Binary(Op::kSub, down, call.argument(1)));
  const Value top = b.Binary(Op::kShl, call.operand(), up);
  const Value field = b.Binary(Op::kShr, top, b.Splat(counts, down));
  const Value is_empty = WithNumber(b, Op::kEqual, call.argument(2), 0);
  return b.Select(b.Splat(ShapedLike(b, field, Scalar::kBool), is_empty), b.Zero(call.type), field);
}

Value InsertBits(Builder& b, const Instruction& call) {
  const TypeId words = ShapedLike(b, call.operand(), Scalar::kU32);
  const Value offset = call.argument(2);
  const Value count = call.argument(3);
  const Value ones = b.Binary(Op::kShr, b.U32(~0U), b.Binary(Op::kSub, b.U32(32), count));
  const Value field =
      b.Add(Op::kSelect, kU32,
            {WithNumber(b, Op::kEqual, count, 0), b.U32(0), b.Binary(Op::kShl, ones, offset)});
  const Value mask = b.Bitcast(call.type, b.Splat(words, field));
  const Value inserted = b.Binary(Op::kShl, call.argument(1), b.Splat(words, offset));
  return b.Add(Op::kOr, call.type,
               {b.Binary(Op::kAnd, inserted, mask),
                b.Binary(Op::kAnd, call.operand(), b.Unary(Op::kNot, mask))});
}

// floor(0.5 + largest * clamp(x, -1 or 0, 1))
Value PackNormalized(Builder& b, const Instruction& call) {
  const bool is_signed = call.op == Op::kPack2x16Snorm || call.op == Op::kPack4x8Snorm;
  const TypeId floats = b.TypeOf(call.operand());
  const PackedFields fields = {b.types()[floats].count};
  const Value unit =
      b.Add(Op::kClamp, floats,
            {call.operand(), b.Number(floats, is_signed ? -1 : 0), b.Number(floats, 1)});
  const Value scaled = WithNumber(b, Op::kMul, unit, fields.Largest(is_signed));
  const Value ints = b.Convert(fields.Type(Scalar::kI32),
                               b.Unary(Op::kFloor, WithNumber(b, Op::kAdd, scaled, 0.5)));
  return fields.Join(b, WithNumber(b, Op::kAnd, b.Bitcast(fields.Type(Scalar::kU32), ints),
                                   fields.Largest(false)));
}

Value UnpackNormalized(Builder& b, const Instruction& call) {
  const bool is_signed = call.op == Op::kUnpack2x16Snorm || call.op == Op::kUnpack4x8Snorm;
  const PackedFields fields = {b.types()[call.type].count};
  const Value ints = fields.Split(b, call.operand(), is_signed ? Scalar::kI32 : Scalar::kU32);
  const Value unit = WithNumber(b, Op::kDiv, b.Convert(call.type, ints), fields.Largest(is_signed));
  return is_signed ? WithNumber(b, Op::kMax, unit, -1) : unit;
}

Value Fwidth(Builder& b, const Instruction& call) {
  const bool is_fine = call.op == Op::kFwidthFine;
  return b.Add(Op::kAdd, call.type,
               {b.Unary(Op::kAbs, b.AddAs(is_fine ? Op::kDpdxFine : Op::kDpdxCoarse, call)),
                b.Unary(Op::kAbs, b.AddAs(is_fine ? Op::kDpdyFine : Op::kDpdyCoarse, call))});
}

Value Scan(Builder& b, const Instruction& call, Op exclusive, Op combine) {
  return b.Binary(combine, b.AddAs(exclusive, call), call.operand());
}

Replacement Remainder(Builder& b, const Instruction& remainder) {
  const Scalar scalar = b.types()[remainder.type].scalar;
  if (IsUnsigned(scalar) || remainder.Has(kNativeArithmetic)) return kKeep;
  Value quotient = b.AddAs(Op::kDiv, remainder);
  if (IsFloat(scalar)) quotient = b.Unary(Op::kTrunc, quotient);
  return b.Binary(Op::kSub, remainder.lhs(), b.Binary(Op::kMul, remainder.rhs(), quotient));
}

// The negation wraps, so the lowest int is its own magnitude.
Replacement IntegerAbs(Builder& b, const Instruction& call) {
  const Scalar scalar = b.types()[call.type].scalar;
  if (IsFloat(scalar) || call.Has(kNativeArithmetic)) return kKeep;
  const Value x = call.operand();
  return IsSigned(scalar) ? b.Binary(Op::kMax, x, b.Unary(Op::kNegate, x)) : b.Unary(Op::kLet, x);
}

}  // namespace

Replacement PolyfillMath(Rewriter& b, const Instruction& call) {
  switch (call.op) {
    case Op::kAbs: return IntegerAbs(b, call);
    case Op::kRem: return Remainder(b, call);
    case Op::kAcosh: return CallHelper(b, call, "acosh", AcoshOrAsinh);
    case Op::kAsinh: return CallHelper(b, call, "asinh", AcoshOrAsinh);
    case Op::kAtanh: return CallHelper(b, call, "atanh", Atanh);
    case Op::kFrexp: return CallHelper(b, call, "signed_frexp", Frexp);
    case Op::kLdexp: return CallHelper(b, call, "wide_ldexp", Ldexp);
    case Op::kModf: return Modf(b, call);
    case Op::kExtractBits: return CallHelper(b, call, "extract_bits", ExtractBits);
    case Op::kInsertBits: return CallHelper(b, call, "insert_bits", InsertBits);
    case Op::kPack2x16Snorm:
    case Op::kPack4x8Snorm: return CallHelper(b, call, "pack_snorm", PackNormalized);
    case Op::kPack2x16Unorm:
    case Op::kPack4x8Unorm: return CallHelper(b, call, "pack_unorm", PackNormalized);
    case Op::kUnpack2x16Snorm:
    case Op::kUnpack4x8Snorm: return CallHelper(b, call, "unpack_snorm", UnpackNormalized);
    case Op::kUnpack2x16Unorm:
    case Op::kUnpack4x8Unorm: return CallHelper(b, call, "unpack_unorm", UnpackNormalized);
    case Op::kFwidthCoarse:
    case Op::kFwidthFine: return Fwidth(b, call);
    case Op::kSubgroupInclusiveAdd: return Scan(b, call, Op::kSubgroupExclusiveAdd, Op::kAdd);
    case Op::kSubgroupInclusiveMul: return Scan(b, call, Op::kSubgroupExclusiveMul, Op::kMul);
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::core
