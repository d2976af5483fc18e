#include "spirv/writer/raise/center_position.h"

#include <algorithm>

#include "core/transform/stage_values.h"
#include "core/workarounds/workarounds.h"

namespace umber::spirv::writer {

using core::Op;
using core::Value;

bool ReadsCenterAtSampleRate(const core::Module& module) {
  if (module.entry_points.empty() || module.entry_points[0].stage != core::Stage::kFragment) {
    return false;
  }
  bool reads_center = false;
  bool runs_for_samples = false;
  for (const core::GlobalId id : module.live_globals) {
    const core::IoAttributes& io = module.globals[id].io;
    reads_center |= io.pixel_center;
    runs_for_samples |= RunsForSamples(io);
  }
  return reads_center && runs_for_samples;
}

void CenterPosition(core::PassContext& context) {
  const core::Module& module = context.module;
  const bool only_xy = std::ranges::count(context.options.workarounds, core::kCenterOnlyXy) != 0;
  core::Rewriter(context).Rewrite(
      module.entry_points[0].function, {Op::kLoad},
      [&](core::Rewriter& b, const core::Instruction& load) -> core::Replacement {
        const Value input = load.pointer();
        if (!input.is_global() || !module.globals[input.global()].io.pixel_center)
          return core::kKeep;
        return MoveToCenter(b, b.AddAs(Op::kLoad, load), only_xy);
      });
}

}  // namespace umber::spirv::writer
