#include "core/analysis/pointers.h"
#include "core/transform/pass_tools.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/memory.h"

namespace umber::hlsl::writer {
namespace {

using core::BufferKind;

// The offset of the word that an Access picks. The reader found the word by the opposite shift.
Value ByteOffset(Builder& b, Value pointer) {
  const Value word = b.AsUnsigned(b.body()[pointer.local()].operands.back());
  return word.is_constant() ? b.U32(4 * NumberOf(b, word)) : b.Binary(Op::kShl, word, b.U32(2));
}

Value AccessBytes(Builder& b, const Instruction& access, Value buffer) {
  if (access.op == Op::kArrayLength) {
    return b.Binary(Op::kShr, b.Add(kBufferSize, kU32, {buffer}), b.U32(2));
  }
  const Value offset = ByteOffset(b, access.pointer());
  if (access.op == Op::kLoad) return b.Add(kBufferLoad, access.type, {buffer, offset});
  if (access.op != Op::kStore) return AddInterlocked(b, access, {buffer, offset});
  b.Add(kBufferStore, core::kVoid, {buffer, offset, access.stored_value()});
  return {};
}

// Append and Consume move the counter themselves, and need no index. An element is consumed here
// even if nothing loads it.
Value MoveCounter(Builder& b, const Instruction& atomic, Value buffer, BufferKind kind) {
  if (kind == BufferKind::kConsume) {
    b.Add(kConsume, b.types()[b.types()[b.TypeOf(buffer)].element].element, {buffer});
  }
  if (kind == BufferKind::kAppend || kind == BufferKind::kConsume) return b.I32(0);
  if (atomic.op == Op::kAtomicAdd) return b.Add(kIncrementCounter, core::kI32, {buffer});
  const Value after = b.Add(kDecrementCounter, core::kI32, {buffer});
  return b.Add(Op::kAdd, core::kI32, {after, b.I32(1)}, core::kNativeArithmetic);
}

// The reader loads an element right after it moves the counter.
Value LastConsumed(const Builder& b) {
  uint32_t position = b.body().size() - 1;
  while (b.body().op(position) != kConsume) --position;
  return Value::Local(position);
}

}  // namespace

Replacement CallResourceMethod(Rewriter& b, const Instruction& instruction) {
  const Value root = RootOf(b.body(), instruction.pointer());
  const bool is_counter = b.Match(root, Op::kBufferCounter).has_value();
  if (!is_counter && !b.Match(root, Op::kBufferContents)) return core::kKeep;
  const Value buffer = b.body()[root.local()].operand();
  const BufferKind kind = b.types()[b.TypeOf(buffer)].buffer_kind();
  if (is_counter) return MoveCounter(b, instruction, buffer, kind);
  if (IsByteAddress(kind)) return AccessBytes(b, instruction, buffer);

  switch (instruction.op) {
    case Op::kArrayLength:
      return b.Extract(b.Add(kGetDimensions, VectorType(Scalar::kU32, 2), {buffer}), 0);
    case Op::kLoad: return kind == BufferKind::kConsume ? LastConsumed(b) : core::kKeep;
    case Op::kStore:
      if (kind == BufferKind::kAppend) {
        b.Add(kAppend, core::kVoid, {buffer, instruction.stored_value()});
      } else {
        b.AddAs(kElementStore, instruction);
      }
      return core::kDone;
    default: return AddInterlocked(b, instruction, {instruction.pointer()});
  }
}

}  // namespace umber::hlsl::writer
