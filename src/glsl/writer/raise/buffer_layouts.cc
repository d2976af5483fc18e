#include "glsl/writer/raise/buffer_layouts.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/analysis/call_graph.h"
#include "core/transform/pass_tools.h"
#include "glsl/writer/dialect.h"
#include "glsl/writer/layouts.h"

namespace umber::glsl::writer {

void SplitCopies(core::PassContext& context) {
  Layouts layouts(context.module.types, !IsEs(context.options));
  const auto split = [&](Rewriter& b, const Instruction& copy) {
    const TypeId pointer = b.TypeOf(copy.pointer());
    if (!IsInBlock(pointer)) return kKeep;
    const Layout layout = layouts.Of(Pointee(pointer), PackingOf(pointer));
    const bool may_be_coherent_struct =
        copy.op == Op::kLoad && CanWrite(AccessOf(pointer)) &&
        b.types()[b.types().Innermost(copy.type)].kind == TypeKind::kStruct;
    const bool splits =
        layout.fit == Fit::kPadded || layout.has_row_major || may_be_coherent_struct;
    return splits ? SplitBufferCopy(b, copy) : kKeep;
  };
  RewriteFunctions(context, {core::Trait::kAggregateBufferCopy}, {Op::kLoad, Op::kStore}, split);
}

void LowerBuffersToWords(core::PassContext& context) {
  const core::Module& module = context.module;
  Layouts layouts(module.types, !IsEs(context.options));
  std::vector<GlobalId> buffers;
  std::optional<std::vector<GlobalId>> used;
  for (const GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    const TypeId contents = ContentsOf(module.types, global);
    if ((IsInBlock(contents) || SpaceOf(contents) == Space::kImmediate) &&
        module.types[Pointee(contents)].Has(core::kHasForeign)) {
      // The printer leaves out a handle that nothing uses.
      if (!used)
        std::ranges::sort(used.emplace(ReachOf(module, module.entry_points[0].function).globals));
      if (contents != global.type && !std::ranges::binary_search(*used, id)) continue;
      const std::string_view what = SpaceOf(contents) == Space::kImmediate
                                        ? "a push constant that holds an address"
                                        : "a buffer that holds an address or a SPIR-V type";
      context.diagnostics.Error(global.span, NoEquivalent(what, context.options));
      return;
    }
    if (module.types[Pointee(global.type)].kind == TypeKind::kBuffer) {
      buffers.push_back(id);
    } else if (IsInBlock(contents) && !IsList(module.types, global)) {
      const Layout layout = layouts.Of(Pointee(contents), PackingOf(contents));
      if (layout.fit == Fit::kNone || (layout.has_row_major && CanWrite(AccessOf(contents)))) {
        buffers.push_back(id);
      }
    }
  }
  if (!buffers.empty()) DecomposeAccess(context, buffers);
}

}  // namespace umber::glsl::writer
