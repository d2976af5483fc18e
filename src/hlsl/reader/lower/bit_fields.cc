#include "hlsl/reader/lower/bit_fields.h"

#include "core/constant/components.h"

namespace umber::hlsl::reader {
namespace {

Value Shift(core::Builder& b, Op op, Value value, uint32_t count) {
  return count == 0 ? value : b.Add(op, b.TypeOf(value), {value, b.U32(count)});
}

Value Mask(core::Builder& b, Value value, uint64_t mask) {
  const Scalar scalar = b.types()[b.TypeOf(value)].scalar;
  return b.Binary(Op::kAnd, value, b.constants().FromBits(scalar, Wrap(scalar, mask)));
}

}  // namespace

Value ReadBits(core::Builder& b, Value holder, BitRange bits, TypeId type) {
  const Scalar scalar = b.types()[type].scalar;
  if (!IsSigned(scalar)) {
    const Value low = Shift(b, Op::kShr, holder, bits.offset);
    return b.Convert(type, Mask(b, low, core::LowMask(bits.width)));
  }
  const uint32_t spare = BitWidth(scalar) - bits.width;
  if (BitWidth(b.types()[b.TypeOf(holder)].scalar) != BitWidth(scalar)) {
    holder = Shift(b, Op::kShr, holder, bits.offset);
    bits.offset = 0;
  }
  const Value high = Shift(b, Op::kShl, b.Convert(type, holder), spare - bits.offset);
  return Shift(b, Op::kShr, high, spare);
}

Value WriteBits(core::Builder& b, Value holder, BitRange bits, Value value) {
  const uint64_t mask = core::LowMask(bits.width);
  const Value field = Mask(b, b.Convert(b.TypeOf(holder), value), mask);
  const Value placed = Shift(b, Op::kShl, field, bits.offset);
  const Value others = Mask(b, holder, ~(mask << bits.offset));
  const bool alone = others.is_constant() && b.constants()[others.constant()].zero;
  return alone ? placed : b.Binary(Op::kOr, others, placed);
}

}  // namespace umber::hlsl::reader
