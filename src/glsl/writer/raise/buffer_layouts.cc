#include "glsl/writer/raise/buffer_layouts.h"

#include <vector>

#include "glsl/writer/dialect.h"
#include "glsl/writer/layouts.h"

namespace umber::glsl::writer {

using core::Space;
using core::TypeId;

void SplitPaddedCopies(core::PassContext& context) {
  const core::Module& module = context.module;
  Layouts layouts(module.types, !IsEs(context.options));
  const auto split = [&](core::Rewriter& b, const core::Instruction& copy) {
    const TypeId pointer = b.TypeOf(copy.pointer());
    const bool is_padded =
        (SpaceOf(pointer) == Space::kUniform || SpaceOf(pointer) == Space::kStorage) &&
        layouts.Of(Pointee(pointer), PackingOf(pointer)).fit == Fit::kPadded;
    return is_padded ? SplitBufferCopy(b, copy) : core::kKeep;
  };
  core::Rewriter rewriter(context);
  // The helpers that this adds are finished already.
  for (const core::FunctionId id : std::vector(module.live_functions)) {
    if (module.functions[id].features.Has(core::Trait::kAggregateBufferCopy)) {
      rewriter.Rewrite(id, {core::Op::kLoad, core::Op::kStore}, split);
    }
  }
}

void LowerBuffersToWords(core::PassContext& context) {
  const core::Module& module = context.module;
  Layouts layouts(module.types, !IsEs(context.options));
  std::vector<core::GlobalId> buffers;
  for (const core::GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    if (SpaceOf(global.type) == Space::kImmediate &&
        module.types[Pointee(global.type)].Has(core::kHasForeign)) {
      context.diagnostics.Error(
          global.span, NoEquivalent("a push constant that holds an address", context.options));
      return;
    }
    const core::TypeKind kind = module.types[Pointee(global.type)].kind;
    const TypeId contents = ContentsOf(module.types, global);
    const bool is_list = SpaceOf(global.type) == Space::kHandle && kind == core::TypeKind::kArray;
    if (kind == core::TypeKind::kBuffer ||
        (contents != core::kVoid && !is_list &&
         !module.types[Pointee(contents)].Has(core::kHasForeign) &&
         layouts.Of(Pointee(contents), PackingOf(contents)).fit == Fit::kNone)) {
      buffers.push_back(id);
    }
  }
  if (!buffers.empty()) DecomposeAccess(context, buffers);
}

}  // namespace umber::glsl::writer
