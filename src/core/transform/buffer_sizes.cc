#include "core/transform/buffer_sizes.h"

#include <algorithm>

#include "core/transform/embedder_constants.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

Replacement LoadLength(Rewriter& b, const Instruction& length) {
  const std::optional<ByteAddress> array = TraceAddress(b, length.pointer());
  const Value bytes = array ? LoadBufferSize(b.context(), b, array->buffer) : Value();
  return bytes ? Replacement(CountElements(b, *array, bytes)) : kKeep;
}

}  // namespace

Value CountElements(Builder& b, const ByteAddress& array, Value buffer_bytes) {
  if (array.offset != 0) buffer_bytes = b.Add(Op::kSub, kU32, {buffer_bytes, b.U32(array.offset)});
  return b.Add(Op::kDiv, kU32, {buffer_bytes, b.U32(b.types()[array.type].stride)});
}

bool HasBufferSizes(const PassContext& context) {
  return std::ranges::any_of(context.constant_blocks, [](const ConstantBlock& block) {
    return !block.layout.buffer_sizes.empty();
  });
}

void LoadBufferSizes(PassContext& context) {
  RewriteFunctions(context, {Op::kArrayLength}, LoadLength);
}

}  // namespace umber::core
