#include "msl/writer/raise/array_lengths.h"

#include "base/concat.h"
#include "msl/writer/bindings.h"

namespace umber::msl::writer {

// Every other uniform buffer has a fixed size.
bool HoldsSizes(const core::Module& module, const core::Global& global) {
  return SpaceOf(global.type) == Space::kUniform &&
         module.types[Pointee(global.type)].Has(core::kRuntimeSized);
}

Replacement LoadArrayLength(Rewriter& b, const Instruction& length) {
  const std::optional<core::ByteAddress> array = TraceAddress(b, length.pointer());
  if (!array || SpaceOf(b.TypeOf(array->buffer)) != Space::kStorage) {
    b.context().diagnostics.Error(
        Span::At(b.location()),
        Concat("the size of an array of resources, or of a buffer in one,", kNotWritten));
    return b.U32(0);
  }
  const Value sizes =
      FixedBuffer(b.module(), "buffer_sizes", Space::kUniform, b.options().msl.sizes_buffer,
                  b.module().entry_points.front().span);
  return CountElements(b, *array, b.Add(kBufferSize, kU32, {sizes, array->buffer}));
}

}  // namespace umber::msl::writer
