#include "core/transform/embedder_constants.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/memory.h"

namespace umber::hlsl::writer {
namespace {

using core::ByteAddress;

// The address's byte in the buffer, after any dynamic offset.
Value ByteOf(core::PassContext& context, Builder& b, const ByteAddress& address) {
  const Value byte = CountUnits(b, address);
  const Value start =
      context.options.constants ? LoadBufferOffset(context, b, address.buffer) : Value();
  if (!start) return byte;
  return byte == b.U32(0) ? start : b.Add(Op::kAdd, kU32, {start, byte});
}

}  // namespace

Replacement DecomposeStorageAccess(Rewriter& b, const Instruction& access) {
  const Space space = SpaceOf(b.TypeOf(access.pointer()));
  if (space != Space::kStorage && space != Space::kDevice) return core::kKeep;
  const std::optional<ByteAddress> address = TraceAddress(b, access.pointer());
  if (!address) return access.op == Op::kStore ? b.AddAs(kElementStore, access) : core::kKeep;
  core::PassContext& context = b.context();
  switch (access.op) {
    case Op::kLoad:
      return LoadFrom(context, b, *address, [&](Builder& in, const ByteAddress& leaf) {
        return in.Add(kBufferLoad, leaf.type, {leaf.buffer, ByteOf(context, in, leaf)});
      });
    case Op::kStore:
      StoreTo(context, b, *address, access.stored_value(),
              [&](Builder& in, const ByteAddress& leaf, Value value) {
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
