#include "msl/writer/raise/array_lengths.h"

#include "base/concat.h"
#include "core/transform/buffer_sizes.h"

namespace umber::msl::writer {
namespace {

core::Value SizesOf(core::Rewriter& b) {
  core::Module& module = b.module();
  for (auto id = module.live_globals.rbegin(); id != module.live_globals.rend(); ++id) {
    if (HoldsSizes(module, module.globals[*id])) return *id;
  }
  const core::TypeId words = module.types.Array(core::kU32, 0);
  return module.AddGlobal({.name = module.symbols.InternStable("buffer_sizes"),
                           .type = PointerType(core::Space::kUniform, words, core::Access::kRead),
                           .span = module.entry_points.front().span,
                           .binding = {{kFixedGroup, b.options().msl.sizes_buffer}}});
}

}  // namespace

// Every other uniform buffer has a fixed size.
bool HoldsSizes(const core::Module& module, const core::Global& global) {
  return SpaceOf(global.type) == core::Space::kUniform &&
         module.types[Pointee(global.type)].Has(core::kRuntimeSized);
}

core::Replacement LoadArrayLength(core::Rewriter& b, const core::Instruction& length) {
  const std::optional<core::ByteAddress> array = TraceAddress(b, length.pointer());
  if (!array || SpaceOf(b.TypeOf(array->buffer)) != core::Space::kStorage) {
    b.context().diagnostics.Error(
        Span::At(b.location()),
        Concat("the size of an array of resources, or of a buffer in one,", kNotWritten));
    return b.U32(0);
  }
  const core::Value sizes = SizesOf(b);
  return CountElements(b, *array, b.Add(kBufferSize, core::kU32, {sizes, array->buffer}));
}

}  // namespace umber::msl::writer
