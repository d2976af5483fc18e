// Functions of a number's bits. Vulkan counts, finds and reverses bits only in 32-bit integers, so
// others are widened or split.
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

using core::kU32;

Scalar ScalarOf(FoldingBuilder& b, Value value) { return b.InfoOf(value).scalar; }

// The low 32 bits, with zeros above those of a narrower integer.
Value LowWord(FoldingBuilder& b, Value value) {
  if (ScalarOf(b, value) == Scalar::kI16) value = b.ConvertScalars(Scalar::kU16, value);
  return b.ConvertScalars(Scalar::kU32, value);
}
Value HighWord(FoldingBuilder& b, Value value) {
  return LowWord(b, b.ShiftBy(Op::kShr, value, 32));
}
bool IsWide(FoldingBuilder& b, Value value) { return BitWidth(ScalarOf(b, value)) == 64; }

Value CountBits(FoldingBuilder& b, Value x) {
  const Value low = b.Unary(Op::kCountOneBits, LowWord(b, x));
  return IsWide(b, x) ? b.Binary(Op::kAdd, low, b.Unary(Op::kCountOneBits, HighWord(b, x))) : low;
}

// A search that finds nothing gives all ones, which setting the bit for 32 leaves alone.
Value FindInHighWord(FoldingBuilder& b, Op search, Value x) {
  const Value found = b.Unary(search, HighWord(b, x));
  return b.Binary(Op::kOr, found, b.Number(b.TypeOf(found), 32));
}

Value FirstBitLow(FoldingBuilder& b, Value x) {
  const Value low = b.Unary(Op::kFirstTrailingBit, LowWord(b, x));
  return IsWide(b, x) ? b.Binary(Op::kMin, low, FindInHighWord(b, Op::kFirstTrailingBit, x)) : low;
}

// Of a negative number, the highest bit that is clear.
Value FirstBitHigh(FoldingBuilder& b, TypeId type, Value x) {
  const bool is_signed = IsSigned(ScalarOf(b, x));
  if (!IsWide(b, x)) {
    const Value word = b.ConvertScalars(is_signed ? Scalar::kI32 : Scalar::kU32, x);
    return b.Bitcast(type, b.Unary(Op::kFirstLeadingBit, word));
  }
  if (is_signed) x = b.Binary(Op::kXor, x, b.ShiftBy(Op::kShr, x, 63));
  const TypeId ints = b.types().WithScalar(type, Scalar::kI32);
  const Value low = b.Bitcast(ints, b.Unary(Op::kFirstLeadingBit, LowWord(b, x)));
  const Value high = b.Bitcast(ints, FindInHighWord(b, Op::kFirstLeadingBit, x));
  return b.Bitcast(type, b.Binary(Op::kMax, low, high));
}

Value ReverseBits(FoldingBuilder& b, TypeId type, Value x) {
  if (BitWidth(ScalarOf(b, x)) == 32) return b.Unary(Op::kReverseBits, x);
  const Value low = b.Unary(Op::kReverseBits, LowWord(b, x));
  if (!IsWide(b, x)) return b.Convert(type, b.ShiftBy(Op::kShr, low, 16));
  const Value high = b.Convert(type, b.Unary(Op::kReverseBits, HighWord(b, x)));
  return b.Binary(Op::kOr, b.ShiftBy(Op::kShl, b.Convert(type, low), 32), high);
}

Value LowerRow(const BuiltinCall& call, TypeId type, Value x) {
  FoldingBuilder& b = call.b;
  switch (call.row.action) {
    case Action::kReinterpret: return b.Bitcast(type, x);
    case Action::kCountBits: return CountBits(b, x);
    case Action::kFirstBitHigh: return FirstBitHigh(b, type, x);
    case Action::kFirstBitLow: return FirstBitLow(b, x);
    case Action::kReverseBits: return ReverseBits(b, type, x);
    case Action::kHalfToFloat:
      return ByComponents(b, type, x, {}, [&](Value bits, Value) {
        return b.Extract(b.Add(Op::kUnpack2x16Float, core::kVec2F, {bits}), 0);
      });
    case Action::kFloatToHalf:
      return ByComponents(b, type, x, {}, [&](Value number, Value) {
        const Value pair = b.Add(Op::kConstruct, core::kVec2F, {number, b.Zero(core::kF32)});
        return b.Add(Op::kPack2x16Float, kU32, {pair});
      });
    default: UMBER_UNREACHABLE();
  }
}

void SplitDouble(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const TypeId type = call.f.TypeOf(call.parameter(1).type);
  absl::InlinedVector<Value, 16> pairs;
  const Value low = ByComponents(b, type, call[0], {}, [&](Value number, Value) {
    return b.Extract(pairs.emplace_back(b.Bitcast(core::kVec2U, number)), 0);
  });
  uint32_t next = 0;
  const Value high =
      ByComponents(b, type, low, {}, [&](Value, Value) { return b.Extract(pairs[next++], 1); });
  call.Write(1, low);
  call.Write(2, high);
}

// Each component adds the distances between the reference's bytes that are not zero, and the
// source's bytes from that component's number on.
Value MaskedDifferences(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Value reference = b.Add(Op::kUnpack4xU8, core::kVec4U, {call[0]});
  const Value counted =
      b.Convert(core::kVec4U, b.Binary(Op::kNotEqual, reference, b.Zero(core::kVec4U)));
  const Value low = b.Extract(call[1], 0);
  const Value high = b.Extract(call[1], 1);
  Value sums[4];
  for (uint32_t i = 0; i < 4; ++i) {
    const Value word =
        i == 0 ? low
               : b.Add(Op::kOr, kU32,
                       {b.ShiftBy(Op::kShr, low, 8 * i), b.ShiftBy(Op::kShl, high, 32 - 8 * i)});
    const Value differences =
        b.Binary(Op::kSub, reference, b.Add(Op::kUnpack4xU8, core::kVec4U, {word}));
    const Value distances =
        b.Bitcast(core::kVec4U, b.Unary(Op::kAbs, b.Bitcast(core::kVec4I, differences)));
    sums[i] = b.Add(Op::kDot, kU32, {distances, counted});
  }
  return b.Binary(Op::kAdd, call[2], b.Add(Op::kConstruct, core::kVec4U, sums));
}

// Each pair of components is a 64-bit number, with its low half first.
Value AddUint64(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const uint32_t components = b.types()[call.type].count;
  if (components != 2 && components != 4) return call.Refuse("needs a uint2 or a uint4");
  const Value sum = b.Binary(Op::kAdd, call[0], call[1]);
  const Value wrapped = b.Convert(call.type, b.Binary(Op::kLess, sum, call[0]));
  Value carries[4];
  for (uint32_t i = 0; i < components; ++i)
    carries[i] = i % 2 == 0 ? b.U32(0) : b.Extract(wrapped, i - 1);
  return b.Binary(Op::kAdd, sum, b.Add(Op::kConstruct, call.type, std::span(carries, components)));
}

}  // namespace

Value LowerBits(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Op op = call.row.op();
  switch (call.row.action) {
    case Action::kJoinDouble:
      return ByComponents(b, call.type, call[0], call[1], [&](Value low, Value high) {
        return b.Bitcast(ScalarType(Scalar::kF64),
                         b.Add(Op::kConstruct, core::kVec2U, {low, high}));
      });
    case Action::kSplitDouble: SplitDouble(call); return {};
    case Action::kPack:
      return b.Add(op, kU32,
                   {b.Convert(op == Op::kPack4xU8 ? core::kVec4U : core::kVec4I, call[0])});
    case Action::kPackClampedUnsigned: {
      const Value components = b.Convert(core::kVec4I, call[0]);
      return b.Add(Op::kPack4xI8, kU32,
                   {b.Add(Op::kClamp, core::kVec4I,
                          {components, b.Zero(core::kVec4I), b.Number(core::kVec4I, 255)})});
    }
    case Action::kUnpack:
      return b.Convert(call.type,
                       b.Add(op, op == Op::kUnpack4xU8 ? core::kVec4U : core::kVec4I, {call[0]}));
    case Action::kDot4Add:
      return b.Binary(Op::kAdd, b.Add(op, call.type, {call[0], call[1]}), call[2]);
    case Action::kColorToBytes: {
      constexpr float kScale = 255.002F;
      const Value swapped = b.Swizzle(call[0], {2, 1, 0, 3});
      return b.Convert(
          call.type, b.Add(Op::kScale, b.TypeOf(swapped), {swapped, b.Number(core::kF32, kScale)}));
    }
    case Action::kMaskedDifferences: return MaskedDifferences(call);
    case Action::kAddUint64: return AddUint64(call);
    default:
      return b.ByRows(call.type, {call[0]}, [&](TypeId type, std::span<const Value> in) {
        return LowerRow(call, type, in[0]);
      });
  }
}

}  // namespace umber::hlsl::reader
