#include "hlsl/writer/raise/decompose_storage_access.h"

#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/buffer_sizes.h"

namespace umber::hlsl::writer {
namespace {

using core::kU32;
using core::Op;
using core::Value;

Value LoadLeaf(core::Builder& b, const BufferAddress& address, core::TypeId type) {
  return b.Add(kBufferLoad, type, {address.buffer, CountUnits(b, address)});
}

// A runtime-sized array runs from a constant offset to the buffer's end.
Value CountElements(core::Rewriter& b, const BufferAddress& address, core::TypeId array) {
  Value bytes = SizeOfBuffer(b, address.buffer);
  if (address.offset != 0) bytes = b.Add(Op::kSub, kU32, {bytes, b.U32(address.offset)});
  return b.Add(Op::kDiv, kU32, {bytes, b.U32(b.types()[array].stride)});
}

}  // namespace

core::Replacement DecomposeStorageAccess(core::Rewriter& b, const core::Instruction& instruction) {
  const core::TypeId pointer = b.TypeOf(instruction.pointer());
  if (SpaceOf(pointer) != core::Space::kStorage || b.module().from_hlsl()) return core::kKeep;
  const BufferAddress address = TraceAddress(b, instruction.pointer(), 1);
  switch (instruction.op) {
    case Op::kLoad: return LoadFrom(b.context(), b, address, instruction.type, LoadLeaf);
    case Op::kStore:
      StoreTo(b.context(), b, address, instruction.stored_value());
      return core::kDone;
    case Op::kArrayLength: return CountElements(b, address, Pointee(pointer));
    default: return AddInterlocked(b, instruction, {address.buffer, CountUnits(b, address)});
  }
}

}  // namespace umber::hlsl::writer
