#include "spirv/writer/raise/center_position.h"

namespace umber::spirv::writer {
namespace {

using core::Op;
using core::Value;

Value MoveToCenter(core::Builder& b, Value sample) {
  const Value xy = b.Swizzle(sample, {0, 1});
  const Value center = b.Binary(Op::kAdd, b.Unary(Op::kFloor, xy), b.Number(core::kVec2F, 0.5));
  const Value step = b.Binary(Op::kSub, center, xy);
  const Value sample_zw = b.Swizzle(sample, {2, 3});
  Value zw = sample_zw;
  for (const uint32_t axis : {0, 1}) {
    const Value slope = b.Unary(axis == 0 ? Op::kDpdx : Op::kDpdy, sample_zw);
    zw = b.Binary(Op::kAdd, zw, b.Binary(Op::kScale, slope, b.Extract(step, axis)));
  }
  return b.Add(Op::kConstruct, core::kVec4F, {center, zw});
}

}  // namespace

bool ReadsCenterAtSampleRate(const core::Module& module) {
  if (module.entry_points.empty() || module.entry_points[0].stage != core::Stage::kFragment) {
    return false;
  }
  bool reads_center = false;
  bool runs_for_samples = false;
  for (const core::GlobalId id : module.live_globals) {
    const core::IoAttributes& io = module.globals[id].io;
    reads_center |= io.pixel_center;
    runs_for_samples |=
        io.builtin == core::Builtin::kSampleIndex || io.sampling == core::Sampling::kSample;
  }
  return reads_center && runs_for_samples;
}

void CenterPosition(core::PassContext& context) {
  const core::Module& module = context.module;
  core::Rewriter(context).Rewrite(
      module.entry_points[0].function, {Op::kLoad},
      [&](core::Rewriter& b, const core::Instruction& load) -> core::Replacement {
        const Value input = load.pointer();
        if (!input.is_global() || !module.globals[input.global()].io.pixel_center)
          return core::kKeep;
        return MoveToCenter(b, b.AddAs(Op::kLoad, load));
      });
}

}  // namespace umber::spirv::writer
