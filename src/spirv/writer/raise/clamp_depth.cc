#include "spirv/writer/raise/clamp_depth.h"

#include <algorithm>
#include <optional>

#include "core/transform/embedder_constants.h"

namespace umber::spirv::writer {

void ClampStoredDepth(core::PassContext& context) {
  const core::Module& module = context.module;
  const auto found =
      std::ranges::find(module.live_globals, core::Builtin::kFragDepth,
                        [&](core::GlobalId id) { return module.globals[id].io.builtin; });
  if (found == module.live_globals.end()) return;
  const core::GlobalId depth = *found;
  std::optional<uint32_t>& range = MainBlock(context).layout.depth_range;
  if (!range) range = context.options.spirv.depth_range_offset;
  if (!range) return;
  core::Rewriter(context).Rewrite(module.entry_points.front().function, {core::Op::kStore},
                                  [&](core::Rewriter& b, const core::Instruction& store) {
                                    if (store.pointer() != depth) return core::kKeep;
                                    b.Store(depth, ClampDepth(context, b, store.stored_value()));
                                    return core::kDone;
                                  });
}

}  // namespace umber::spirv::writer
