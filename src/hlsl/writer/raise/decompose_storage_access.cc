#include "hlsl/writer/raise/decompose_storage_access.h"

#include "core/transform/buffer_sizes.h"
#include "core/transform/embedder_constants.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

using core::ByteAddress;
using core::kU32;
using core::Op;
using core::Value;

// The address's byte in the buffer, after any dynamic offset.
Value ByteOf(core::PassContext& context, core::Builder& b, const ByteAddress& address) {
  const Value byte = CountUnits(b, address);
  const Value start =
      context.options.constants ? LoadBufferOffset(context, b, address.buffer) : Value();
  if (!start) return byte;
  return byte == b.U32(0) ? start : b.Add(Op::kAdd, kU32, {start, byte});
}

}  // namespace

core::Replacement DecomposeStorageAccess(core::Rewriter& b, const core::Instruction& access) {
  const core::Space space = SpaceOf(b.TypeOf(access.pointer()));
  if (space != core::Space::kStorage && space != core::Space::kDevice) return core::kKeep;
  const std::optional<ByteAddress> address = TraceAddress(b, access.pointer());
  if (!address) return access.op == Op::kStore ? b.AddAs(kElementStore, access) : core::kKeep;
  core::PassContext& context = b.context();
  switch (access.op) {
    case Op::kLoad:
      return LoadFrom(context, b, *address, [&](core::Builder& in, const ByteAddress& leaf) {
        return in.Add(kBufferLoad, leaf.type, {leaf.buffer, ByteOf(context, in, leaf)});
      });
    case Op::kStore:
      StoreTo(context, b, *address, access.stored_value(),
              [&](core::Builder& in, const ByteAddress& leaf, Value value) {
                in.Add(kBufferStore, core::kVoid, {leaf.buffer, ByteOf(context, in, leaf), value});
              });
      return core::kDone;
    case Op::kArrayLength: {
      const Value bytes = b.Add(kBufferSize, kU32, {address->buffer});
      const Value start = LoadBufferOffset(context, b, address->buffer);
      return CountElements(b, *address, start ? b.Binary(Op::kSub, bytes, start) : bytes);
    }
    default: return AddInterlocked(b, access, {address->buffer, ByteOf(context, b, *address)});
  }
}

}  // namespace umber::hlsl::writer
