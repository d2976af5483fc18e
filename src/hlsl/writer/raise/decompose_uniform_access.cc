#include "hlsl/writer/raise/decompose_uniform_access.h"

#include "core/transform/by_parts.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

using core::Builder;
using core::kU32;
using core::Op;
using core::Scalar;
using core::TypeId;
using core::Value;

constexpr uint32_t kWordBytes = 4;

// The word that holds the byte at a u32 offset.
Value LoadWord(Builder& b, core::GlobalId buffer, Value offset) {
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

// A vector is aligned to its size or more, so it never crosses from one row to the next.
Value LoadFromRows(Builder& b, const BufferAddress& address, TypeId type) {
  const core::Type info = b.types()[type];
  const bool is_word = ByteSize(info.scalar) == kWordBytes;
  const bool knows_lane = !address.base || address.unit == kConstantRowBytes;
  if (knows_lane) {
    if (is_word || info.count == 1) {
      const Value row =
          CountUnits(b, {address.buffer, kConstantRowBytes, address.base, address.offset});
      const Value lane = Value::Literal(address.offset % kConstantRowBytes / kWordBytes);
      const Value words = b.Add(kConstantLoad, is_word ? type : kU32, {address.buffer, row, lane});
      return is_word ? words : HalfOf(b, words, b.U32(address.offset % kWordBytes * 8), type);
    }
  } else if (info.count == 1) {
    const Value offset = CountUnits(b, address);
    const Value word = LoadWord(b, address.buffer, offset);
    if (is_word) return b.Bitcast(type, word);
    const Value shift = b.Binary(Op::kMul, b.Binary(Op::kAnd, offset, b.U32(2)), b.U32(8));
    return HalfOf(b, word, shift, type);
  }

  BufferAddress lane = address;
  return BuildByParts(b, type, [&](Value) {
    const Value value = LoadFromRows(b, lane, info.element);
    lane.offset += info.stride;
    return value;
  });
}

}  // namespace

core::Replacement DecomposeUniformAccess(core::Rewriter& b, const core::Instruction& load) {
  if (b.module().from_hlsl()) return core::kKeep;
  const core::Space space = SpaceOf(b.TypeOf(load.pointer()));
  if (space != core::Space::kUniform && space != core::Space::kImmediate) return core::kKeep;
  const BufferAddress address = TraceAddress(b, load.pointer(), kConstantRowBytes);
  return LoadFrom(b.context(), b, address, load.type, LoadFromRows);
}

}  // namespace umber::hlsl::writer
