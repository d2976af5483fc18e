#include "hlsl/writer/raise/builtin_polyfills.h"

#include <algorithm>
#include <array>

#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

using core::Builder;
using core::Instruction;
using core::kU32;
using core::Op;
using core::Scalar;
using core::TypeId;
using core::Value;

TypeId Like(Builder& b, Value value, Scalar scalar) {
  return b.types().WithScalar(b.TypeOf(value), scalar);
}

// An operation whose right side is a number in each lane.
Value With(Builder& b, Op op, Value lhs, double number) {
  const bool shifts = op == Op::kShl || op == Op::kShr;
  return b.Binary(op, lhs, b.Number(shifts ? Like(b, lhs, Scalar::kU32) : b.TypeOf(lhs), number));
}

// log(x + sqrt(x * x ± 1))
Value AcoshOrAsinh(Builder& b, const Instruction& call) {
  const Value x = call.operand();
  const Value sum =
      With(b, call.op == Op::kAcosh ? Op::kSub : Op::kAdd, b.Binary(Op::kMul, x, x), 1);
  return b.Unary(Op::kLog, b.Binary(Op::kAdd, x, b.Unary(Op::kSqrt, sum)));
}

Value Atanh(Builder& b, const Instruction& call) {
  const Value one = b.Number(call.type, 1);
  const Value ratio =
      b.Add(Op::kDiv, call.type,
            {b.Binary(Op::kAdd, one, call.operand()), b.Binary(Op::kSub, one, call.operand())});
  return With(b, Op::kMul, b.Unary(Op::kLog, ratio), 0.5);
}

// HLSL's loses the sign. Every f16 is a normal f32 or zero, and a subnormal f32 may count as zero.
Value Frexp(Builder& b, const Instruction& call) {
  const Value x = b.Convert(Like(b, call.operand(), Scalar::kF32), call.operand());
  const Value bits = b.Bitcast(Like(b, x, Scalar::kU32), x);
  const Value biased =
      b.Bitcast(Like(b, x, Scalar::kI32), With(b, Op::kAnd, With(b, Op::kShr, bits, 23), 0xff));
  const Value is_zero = With(b, Op::kEqual, biased, 0);
  const Value half_to_one = With(b, Op::kOr, With(b, Op::kAnd, bits, 0x807fffff), 0x3f000000);
  const Value fraction = b.Select(is_zero, x, b.Bitcast(b.TypeOf(x), half_to_one));
  return b.Add(Op::kConstruct, call.type,
               {b.Convert(b.TypeOf(call.operand()), fraction),
                b.Select(is_zero, biased, With(b, Op::kSub, biased, 126))});
}

Value Modf(Builder& b, const Instruction& call) {
  const Value whole = b.Unary(Op::kTrunc, call.operand());
  return b.Add(Op::kConstruct, call.type, {b.Binary(Op::kSub, call.operand(), whole), whole});
}

// In two steps, since the result can be finite where the power of two is not.
Value Ldexp(Builder& b, const Instruction& call) {
  const Value first = With(b, Op::kShr, call.rhs(), 1);
  Value result = call.lhs();
  for (const Value exponent : {first, b.Binary(Op::kSub, call.rhs(), first)}) {
    result = b.Binary(Op::kMul, result, b.Unary(Op::kExp2, b.Convert(call.type, exponent)));
  }
  return result;
}

Value QuantizeToF16(Builder& b, const Instruction& call) {
  const Value half = b.Add(kF32ToF16, Like(b, call.operand(), Scalar::kU32), call.operands);
  return b.Add(kF16ToF32, call.type, {half});
}

// The field goes to the top, and comes down with or without its sign. An empty one would need a
// shift by the whole width.
Value ExtractBits(Builder& b, const Instruction& call) {
  const TypeId counts = Like(b, call.operand(), Scalar::kU32);
  const Value down = b.Binary(Op::kSub, b.U32(32), call.argument(2));
  const Value up = b.Splat(counts, b.Binary(Op::kSub, down, call.argument(1)));
  const Value top = b.Binary(Op::kShl, call.operand(), up);
  const Value field = b.Binary(Op::kShr, top, b.Splat(counts, down));
  const Value is_empty = With(b, Op::kEqual, call.argument(2), 0);
  return b.Select(b.Splat(Like(b, field, Scalar::kBool), is_empty), b.Zero(call.type), field);
}

Value InsertBits(Builder& b, const Instruction& call) {
  const TypeId words = Like(b, call.operand(), Scalar::kU32);
  const Value offset = call.argument(2);
  const Value count = call.argument(3);
  const Value ones = b.Binary(Op::kShr, b.U32(~0U), b.Binary(Op::kSub, b.U32(32), count));
  const Value field =
      b.Add(Op::kSelect, kU32,
            {With(b, Op::kEqual, count, 0), b.U32(0), b.Binary(Op::kShl, ones, offset)});
  const Value mask = b.Bitcast(call.type, b.Splat(words, field));
  const Value inserted = b.Binary(Op::kShl, call.argument(1), b.Splat(words, offset));
  return b.Add(Op::kOr, call.type,
               {b.Binary(Op::kAnd, inserted, mask),
                b.Binary(Op::kAnd, call.operand(), b.Unary(Op::kNot, mask))});
}

// The lanes of a vector that share one word equally, lowest first.
struct Fields {
  uint32_t lanes;
  uint32_t bits = 32 / lanes;

  TypeId Type(Scalar scalar) const { return VectorType(scalar, lanes); }
  uint32_t Largest(bool is_signed) const { return (1U << (bits - is_signed)) - 1; }

  // For each lane, the bits below it or above it.
  Value Distances(Builder& b, bool above) const {
    std::array<core::ConstId, 4> distances;
    for (uint32_t i = 0; i < lanes; ++i) {
      distances[i] = b.constants().U32(bits * (above ? lanes - 1 - i : i));
    }
    return b.constants().Composite(Type(Scalar::kU32), std::span(distances).first(lanes));
  }

  // The uints must fit their fields.
  Value Join(Builder& b, Value uints) const {
    const Value placed = b.Binary(Op::kShl, uints, Distances(b, false));
    Value word = b.Extract(placed, 0);
    for (uint32_t i = 1; i < lanes; ++i) word = b.Binary(Op::kOr, word, b.Extract(placed, i));
    return word;
  }

  Value Split(Builder& b, Value word, Scalar integer) const {
    const Value top = b.Binary(Op::kShl, b.Splat(Type(Scalar::kU32), word), Distances(b, true));
    return With(b, Op::kShr, b.Bitcast(Type(integer), top), 32 - bits);
  }
};

constexpr Fields kHalves = {2};

// floor(0.5 + largest * clamp(x, -1 or 0, 1))
Value PackNormalized(Builder& b, const Instruction& call) {
  const bool is_signed = call.op == Op::kPack2x16Snorm || call.op == Op::kPack4x8Snorm;
  const TypeId floats = b.TypeOf(call.operand());
  const Fields fields = {b.types()[floats].count};
  const Value unit =
      b.Add(Op::kClamp, floats,
            {call.operand(), b.Number(floats, is_signed ? -1 : 0), b.Number(floats, 1)});
  const Value scaled = With(b, Op::kMul, unit, fields.Largest(is_signed));
  const Value ints =
      b.Convert(fields.Type(Scalar::kI32), b.Unary(Op::kFloor, With(b, Op::kAdd, scaled, 0.5)));
  return fields.Join(
      b, With(b, Op::kAnd, b.Bitcast(fields.Type(Scalar::kU32), ints), fields.Largest(false)));
}

Value UnpackNormalized(Builder& b, const Instruction& call) {
  const bool is_signed = call.op == Op::kUnpack2x16Snorm || call.op == Op::kUnpack4x8Snorm;
  const Fields fields = {b.types()[call.type].count};
  const Value ints = fields.Split(b, call.operand(), is_signed ? Scalar::kI32 : Scalar::kU32);
  const Value unit = With(b, Op::kDiv, b.Convert(call.type, ints), fields.Largest(is_signed));
  return is_signed ? With(b, Op::kMax, unit, -1) : unit;
}

Value PackHalves(Builder& b, const Instruction& call) {
  return kHalves.Join(b, b.Add(kF32ToF16, kHalves.Type(Scalar::kU32), call.operands));
}

Value UnpackHalves(Builder& b, const Instruction& call) {
  return b.Add(kF16ToF32, call.type, {kHalves.Split(b, call.operand(), Scalar::kU32)});
}

// Between one or two words and twice as many halves.
Value BitcastHalves(Builder& b, const Instruction& cast) {
  const Value from = cast.operand();
  const uint32_t from_lanes = b.types()[b.TypeOf(from)].count;
  const uint32_t to_lanes = b.types()[cast.type].count;
  const uint32_t words = std::min(from_lanes, to_lanes);
  const bool joins = from_lanes > to_lanes;
  const Value bits = b.Bitcast(Like(b, from, joins ? Scalar::kU16 : Scalar::kU32), from);
  Value parts[2];
  for (uint32_t i = 0; i < words; ++i) {
    if (joins) {
      const Value pair = words == 1 ? bits : b.Swizzle(bits, {2 * i, 2 * i + 1});
      parts[i] = kHalves.Join(b, b.Convert(kHalves.Type(Scalar::kU32), pair));
    } else {
      const Value pair = kHalves.Split(b, words == 1 ? bits : b.Extract(bits, i), Scalar::kU32);
      parts[i] = b.Convert(kHalves.Type(Scalar::kU16), pair);
    }
  }
  const TypeId whole = VectorType(joins ? Scalar::kU32 : Scalar::kU16, to_lanes);
  return b.Bitcast(cast.type, words == 1 ? parts[0] : b.Add(Op::kConstruct, whole, parts));
}

// Between a double, a 64-bit integer and two words, by way of the words.
Value BitcastWideScalar(Builder& b, Value from, TypeId to) {
  constexpr TypeId kWords = VectorType(Scalar::kU32, 2);
  constexpr TypeId kU64 = ScalarType(Scalar::kU64);
  const Scalar scalar = b.types()[b.TypeOf(from)].scalar;
  Value words;
  if (scalar == Scalar::kF64) {
    words = b.Add(kSplitDouble, kWords, {from});
  } else if (BitWidth(scalar) == 64) {
    words = b.Add(Op::kConstruct, kWords,
                  {b.Convert(kU32, from), b.Convert(kU32, With(b, Op::kShr, from, 32))});
  } else {
    words = b.Bitcast(kWords, from);
  }
  if (b.types()[to].count == 2) return b.Bitcast(to, words);
  const Value low = b.Extract(words, 0);
  const Value high = b.Extract(words, 1);
  if (IsFloat(b.types()[to].scalar)) return b.Add(kAsDouble, to, {low, high});
  const Value top = With(b, Op::kShl, b.Convert(kU64, high), 32);
  return b.Convert(to, b.Binary(Op::kOr, top, b.Convert(kU64, low)));
}

Value BitcastWide(Builder& b, const Instruction& cast) {
  const core::Type from = b.types()[b.TypeOf(cast.operand())];
  const core::Type to = b.types()[cast.type];
  if (IsInteger(from.scalar) && IsInteger(to.scalar) && from.count == to.count) {
    return b.Convert(cast.type, cast.operand());
  }
  const uint32_t count = std::min(from.count, to.count);
  if (count == 1) return BitcastWideScalar(b, cast.operand(), cast.type);
  Value parts[4];
  for (uint32_t i = 0; i < count; ++i) {
    const Value part = from.count == count ? b.Extract(cast.operand(), i)
                                           : b.Swizzle(cast.operand(), {2 * i, 2 * i + 1});
    parts[i] = BitcastWideScalar(b, part, VectorType(to.scalar, to.count / count));
  }
  return b.Add(Op::kConstruct, cast.type, std::span(parts, count));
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

Value ShuffleBy(Builder& b, const Instruction& call, Op step) {
  const Value lane = b.Add(step, kU32, {b.Add(kLaneIndex, kU32), b.Bitcast(kU32, call.rhs())});
  return b.Add(Op::kSubgroupShuffle, call.type, {call.lhs(), lane});
}

// HLSL's bit functions take and give uints. A negative number's leading bit is its first zero.
Value OnUnsigned(Builder& b, const Instruction& call) {
  Value x = call.operand();
  const uint32_t width = BitWidth(b.types()[call.type].scalar);
  const Scalar unsigned_scalar = width == 16   ? Scalar::kU16
                                 : width == 32 ? Scalar::kU32
                                               : Scalar::kU64;
  if (call.op == Op::kFirstLeadingBit) x = b.Binary(Op::kXor, x, With(b, Op::kShr, x, width - 1));
  return b.Bitcast(call.type, b.Unary(call.op, b.Bitcast(Like(b, x, unsigned_scalar), x)));
}

// Calls the one helper of this name for the call's types, whose body `expand` builds.
Value CallHelper(core::Rewriter& b, const Instruction& call, std::string_view name,
                 Value (*expand)(Builder&, const Instruction&)) {
  const core::FunctionId helper =
      b.context().Helper({name, call.type, b.TypeOf(call.operand())}, call.type, [&](Builder& in) {
        Value parameters[4];
        for (size_t i = 0; i < call.operands.size(); ++i) {
          parameters[i] = in.Param(b.TypeOf(call.operands[i]));
        }
        in.Return(expand(in, {call.op, 0, call.type, std::span(parameters, call.operands.size())}));
      });
  return b.Call(helper, call.operands);
}

core::Replacement PolyfillPartial(core::Rewriter& b, const Instruction& call) {
  const core::Type type = b.types()[call.type];
  if (call.op == Op::kBitcast) {
    const core::Type from = b.types()[b.TypeOf(call.operand())];
    if (BitWidth(from.scalar) == 64 || BitWidth(type.scalar) == 64) return BitcastWide(b, call);
    const bool keeps_lanes = from.count == type.count;
    return keeps_lanes ? core::kKeep : CallHelper(b, call, "bitcast_halves", BitcastHalves);
  }
  if (call.op != Op::kAbs) return IsSigned(type.scalar) ? OnUnsigned(b, call) : core::kKeep;
  if (IsFloat(type.scalar) || b.module().from_hlsl()) return core::kKeep;
  // The negation wraps, so the lowest int is its own magnitude.
  const Value x = call.operand();
  return IsSigned(type.scalar) ? b.Binary(Op::kMax, x, b.Unary(Op::kNegate, x))
                               : b.Unary(Op::kLet, x);
}

}  // namespace

core::Replacement PolyfillBuiltin(core::Rewriter& b, const Instruction& call) {
  switch (call.op) {
    case Op::kAcosh: return CallHelper(b, call, "acosh", AcoshOrAsinh);
    case Op::kAsinh: return CallHelper(b, call, "asinh", AcoshOrAsinh);
    case Op::kAtanh: return CallHelper(b, call, "atanh", Atanh);
    case Op::kFrexp: return CallHelper(b, call, "signed_frexp", Frexp);
    case Op::kLdexp: return CallHelper(b, call, "wide_ldexp", Ldexp);
    case Op::kModf: return Modf(b, call);
    case Op::kQuantizeToF16: return QuantizeToF16(b, call);
    case Op::kExtractBits: return CallHelper(b, call, "extract_bits", ExtractBits);
    case Op::kInsertBits: return CallHelper(b, call, "insert_bits", InsertBits);
    case Op::kPack2x16Float: return CallHelper(b, call, "pack_halves", PackHalves);
    case Op::kPack2x16Snorm:
    case Op::kPack4x8Snorm: return CallHelper(b, call, "pack_snorm", PackNormalized);
    case Op::kPack2x16Unorm:
    case Op::kPack4x8Unorm: return CallHelper(b, call, "pack_unorm", PackNormalized);
    case Op::kUnpack2x16Float: return CallHelper(b, call, "unpack_halves", UnpackHalves);
    case Op::kUnpack2x16Snorm:
    case Op::kUnpack4x8Snorm: return CallHelper(b, call, "unpack_snorm", UnpackNormalized);
    case Op::kUnpack2x16Unorm:
    case Op::kUnpack4x8Unorm: return CallHelper(b, call, "unpack_unorm", UnpackNormalized);
    case Op::kFwidthCoarse:
    case Op::kFwidthFine: return Fwidth(b, call);
    case Op::kSubgroupInclusiveAdd: return Scan(b, call, Op::kSubgroupExclusiveAdd, Op::kAdd);
    case Op::kSubgroupInclusiveMul: return Scan(b, call, Op::kSubgroupExclusiveMul, Op::kMul);
    case Op::kSubgroupShuffleDown: return ShuffleBy(b, call, Op::kAdd);
    case Op::kSubgroupShuffleUp: return ShuffleBy(b, call, Op::kSub);
    case Op::kSubgroupShuffleXor: return ShuffleBy(b, call, Op::kXor);
    default: return PolyfillPartial(b, call);
  }
}

}  // namespace umber::hlsl::writer
