#include "core/transform/by_parts.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/memory.h"

namespace umber::hlsl::writer {
namespace {

using core::ByteAddress;

constexpr uint32_t kWordBytes = 4;

// Loads the word that holds the byte at a u32 offset.
Value LoadWord(Builder& b, GlobalId buffer, Value offset) {
  const Value row = b.Binary(Op::kDiv, offset, b.U32(kConstantRowBytes));
  const Value words =
      b.Add(kConstantLoad, VectorType(Scalar::kU32, 4), {buffer, row, Value::Literal(0)});
  const Value word = b.Binary(Op::kDiv, offset, b.U32(kWordBytes));
  return b.Add(Op::kIndex, kU32, {words, b.Binary(Op::kAnd, word, b.U32(3))});
}

Value HalfOf(Builder& b, Value word, Value shift, TypeId type) {
  if (shift != b.U32(0)) word = b.Binary(Op::kShr, word, shift);
  return b.Bitcast(type, b.Convert(ScalarType(Scalar::kU16), word));
}

Value LoadFromRows(Builder& b, const ByteAddress& address) {
  const TypeId type = address.type;
  const core::Type info = b.types()[type];
  const bool is_word = ByteSize(info.scalar) == kWordBytes;
  const uint32_t place_in_row = address.offset % kConstantRowBytes;
  const bool knows_place = !address.base || address.unit == kConstantRowBytes;
  const bool is_within_row = knows_place && place_in_row + info.size <= kConstantRowBytes;
  if (info.count > 1 && !(is_word && is_within_row)) {
    return BuildByParts(
        b, type, [&](Value index) { return LoadFromRows(b, AddressOfPart(b, address, index)); });
  }
  if (BitWidth(info.scalar) == 64) {
    ByteAddress words = address;
    words.type = core::kVec2U;
    return b.Bitcast(type, LoadFromRows(b, words));
  }
  if (knows_place) {
    ByteAddress in_rows = address;
    in_rows.unit = kConstantRowBytes;
    const Value words =
        b.Add(kConstantLoad, is_word ? type : kU32,
              {address.buffer, CountUnits(b, in_rows), Value::Literal(place_in_row / kWordBytes)});
    return is_word ? words : HalfOf(b, words, b.U32(address.offset % kWordBytes * 8), type);
  }
  const Value offset = CountUnits(b, address);
  const Value word = LoadWord(b, address.buffer, offset);
  if (is_word) return b.Bitcast(type, word);
  const Value shift = b.Binary(Op::kMul, b.Binary(Op::kAnd, offset, b.U32(2)), b.U32(8));
  return HalfOf(b, word, shift, type);
}

}  // namespace

Replacement DecomposeUniformAccess(Rewriter& b, const Instruction& load) {
  if (SpaceOf(b.TypeOf(load.pointer())) != Space::kUniform) return core::kKeep;
  const std::optional<ByteAddress> address = TraceAddress(b, load.pointer(), kConstantRowBytes);
  return address ? LoadFrom(b.context(), b, *address, LoadFromRows) : core::kKeep;
}

}  // namespace umber::hlsl::writer
