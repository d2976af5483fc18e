#include "hlsl/writer/raise/decompose_storage_access.h"

#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/buffer_sizes.h"

namespace umber::hlsl::writer {
namespace {

using core::ByteAddress;
using core::kU32;
using core::Op;
using core::Value;

Value LoadLeaf(core::Builder& b, const ByteAddress& address) {
  return b.Add(kBufferLoad, address.type, {address.buffer, CountUnits(b, address)});
}

void StoreLeaf(core::Builder& b, const ByteAddress& address, Value value) {
  b.Add(kBufferStore, core::kVoid, {address.buffer, CountUnits(b, address), value});
}

// A runtime-sized array runs from a constant offset to the buffer's end.
Value CountElements(core::Rewriter& b, const ByteAddress& array) {
  Value bytes = SizeOfBuffer(b, array.buffer);
  if (array.offset != 0) bytes = b.Add(Op::kSub, kU32, {bytes, b.U32(array.offset)});
  return b.Add(Op::kDiv, kU32, {bytes, b.U32(b.types()[array.type].stride)});
}

}  // namespace

core::Replacement DecomposeStorageAccess(core::Rewriter& b, const core::Instruction& access) {
  const core::Space space = SpaceOf(b.TypeOf(access.pointer()));
  if (space != core::Space::kStorage && space != core::Space::kDevice) return core::kKeep;
  const std::optional<ByteAddress> address = TraceAddress(b, access.pointer());
  if (!address) return access.op == Op::kStore ? b.AddAs(kElementStore, access) : core::kKeep;
  switch (access.op) {
    case Op::kLoad: return LoadFrom(b.context(), b, *address, LoadLeaf);
    case Op::kStore:
      StoreTo(b.context(), b, *address, access.stored_value(), StoreLeaf);
      return core::kDone;
    case Op::kArrayLength: return CountElements(b, *address);
    default: return AddInterlocked(b, access, {address->buffer, CountUnits(b, *address)});
  }
}

}  // namespace umber::hlsl::writer
