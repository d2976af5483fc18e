#include "hlsl/writer/raise/builtin_polyfills.h"

#include <algorithm>

#include "core/transform/by_parts.h"
#include "core/transform/polyfill_tools.h"
#include "core/transform/polyfills.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

Value QuantizeToF16(Builder& b, const Instruction& call) {
  const Value half = b.Add(kF32ToF16, ShapedLike(b, call.operand(), Scalar::kU32), call.operands);
  return b.Add(kF16ToF32, call.type, {half});
}

constexpr core::PackedFields kHalves = {2};

Value PackHalves(Builder& b, const Instruction& call) {
  return kHalves.Join(b, b.Add(kF32ToF16, kHalves.Type(Scalar::kU32), call.operands));
}

Value UnpackHalves(Builder& b, const Instruction& call) {
  return b.Add(kF16ToF32, call.type, {kHalves.Split(b, call.operand(), Scalar::kU32)});
}

// Casts between one or two words and twice as many 16-bit components.
Value BitcastHalves(Builder& b, const Instruction& cast) {
  const Value from = cast.operand();
  const uint32_t from_count = b.types()[b.TypeOf(from)].count;
  const uint32_t to_count = b.types()[cast.type].count;
  const uint32_t words = std::min(from_count, to_count);
  const bool joins = from_count > to_count;
  const Value bits = b.Bitcast(ShapedLike(b, from, joins ? Scalar::kU16 : Scalar::kU32), from);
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
  const TypeId whole = VectorType(joins ? Scalar::kU32 : Scalar::kU16, to_count);
  return b.Bitcast(cast.type, words == 1 ? parts[0] : b.Add(Op::kConstruct, whole, parts));
}

// Casts between a double, a 64-bit integer and two words, by way of the words.
Value BitcastWideScalar(Builder& b, Value from, TypeId to) {
  constexpr TypeId kWords = VectorType(Scalar::kU32, 2);
  constexpr TypeId kU64 = ScalarType(Scalar::kU64);
  const Scalar scalar = b.types()[b.TypeOf(from)].scalar;
  Value words;
  if (scalar == Scalar::kF64) {
    words = b.Add(kSplitDouble, kWords, {from});
  } else if (BitWidth(scalar) == 64) {
    words = b.Add(Op::kConstruct, kWords,
                  {b.Convert(kU32, from), b.Convert(kU32, WithNumber(b, Op::kShr, from, 32))});
  } else {
    words = b.Bitcast(kWords, from);
  }
  if (b.types()[to].count == 2) return b.Bitcast(to, words);
  const Value low = b.Extract(words, 0);
  const Value high = b.Extract(words, 1);
  if (IsFloat(b.types()[to].scalar)) return b.Add(kAsDouble, to, {low, high});
  const Value top = WithNumber(b, Op::kShl, b.Convert(kU64, high), 32);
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

Value ShuffleBy(Builder& b, const Instruction& call, Op step) {
  const Value other = b.Add(step, kU32, {b.Add(kLaneIndex, kU32), b.Bitcast(kU32, call.rhs())});
  return b.Add(Op::kSubgroupShuffle, call.type, {call.lhs(), other});
}

// HLSL's bit functions take and give uints.
Value OnUnsigned(Builder& b, const Instruction& call) {
  const Value x =
      call.op == Op::kFirstLeadingBit ? InvertIfNegative(b, call.operand()) : call.operand();
  const uint32_t width = BitWidth(b.types()[call.type].scalar);
  const Scalar unsigned_scalar = width == 16   ? Scalar::kU16
                                 : width == 32 ? Scalar::kU32
                                               : Scalar::kU64;
  return b.Bitcast(call.type, b.Unary(call.op, b.Bitcast(ShapedLike(b, x, unsigned_scalar), x)));
}

Replacement PolyfillPartial(Rewriter& b, const Instruction& call) {
  const core::Type type = b.types()[call.type];
  // DXIL has no dot product of doubles.
  if (call.op == Op::kDot)
    return type.scalar == Scalar::kF64 ? SumOfProducts(b, call) : core::kKeep;
  if (call.op == Op::kBitcast) {
    const core::Type from = b.types()[b.TypeOf(call.operand())];
    if (BitWidth(from.scalar) == 64 || BitWidth(type.scalar) == 64) return BitcastWide(b, call);
    const bool keeps_count = from.count == type.count;
    return keeps_count ? kKeep : CallHelper(b, call, "bitcast_halves", BitcastHalves);
  }
  return IsSigned(type.scalar) ? OnUnsigned(b, call) : core::kKeep;
}

}  // namespace

Replacement PolyfillBuiltin(Rewriter& b, const Instruction& call) {
  switch (call.op) {
    case Op::kQuantizeToF16: return QuantizeToF16(b, call);
    case Op::kPack2x16Float: return CallHelper(b, call, "pack_halves", PackHalves);
    case Op::kUnpack2x16Float: return CallHelper(b, call, "unpack_halves", UnpackHalves);
    case Op::kSubgroupShuffleDown: return ShuffleBy(b, call, Op::kAdd);
    case Op::kSubgroupShuffleUp: return ShuffleBy(b, call, Op::kSub);
    case Op::kSubgroupShuffleXor: return ShuffleBy(b, call, Op::kXor);
    default: return PolyfillPartial(b, call);
  }
}

Replacement LowerTextureQuery(Rewriter& b, const Instruction& query) {
  const Value handle = query.slot(TextureSlot::kTexture);
  const core::TextureType texture = b.types()[b.TypeOf(handle)].texture();
  const bool has_levels = !IsWritable(texture) && !texture.multisampled() &&
                          texture.shape != core::TextureShape::kBuffer;
  const uint32_t dimensions = texture.size_components();
  const uint32_t count = dimensions + texture.arrayed() + (has_levels || texture.multisampled());
  const TypeId type = VectorType(Scalar::kU32, count);

  const Value level = query.slot(TextureSlot::kLevel);
  const Value all =
      has_levels ? b.Add(kGetDimensions, type, {handle, level ? b.Bitcast(kU32, level) : b.U32(0)})
                 : b.Add(kGetDimensions, type, {handle});

  if (query.op == Op::kTextureNumLayers) return b.Extract(all, dimensions);
  if (query.op != Op::kTextureDimensions) return b.Extract(all, count - 1);
  return count == dimensions ? all : FirstComponents(b, all, dimensions);
}

Replacement FitPackedOperation(Rewriter& b, const Instruction& call) {
  const bool clamps = call.op == Op::kPack4xU8Clamp;
  const HlslShaderModel since = FindPackedIntrinsic(clamps ? Op::kPack4xU8 : call.op)->since;
  if (!HasShaderModel(b.options(), since)) return Polyfill(b, call);
  if (!clamps) return core::kKeep;
  return b.Add(Op::kPack4xU8, call.type, {WithNumber(b, Op::kMin, call.operand(), 255)});
}

}  // namespace umber::hlsl::writer
