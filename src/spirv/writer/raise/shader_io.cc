#include "spirv/writer/raise/shader_io.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/transform/embedder_constants.h"
#include "core/transform/io_to_globals.h"
#include "core/transform/pass_tools.h"
#include "core/transform/stage_values.h"
#include "core/workarounds/workarounds.h"
#include "spirv/writer/raise/conditional_polyfills.h"

namespace umber::spirv::writer {
namespace {

using core::StageValue;

class VulkanIo final : public core::GlobalIoPolicy {
 public:
  explicit VulkanIo(const core::PassContext& context)
      : options_(context.options.spirv), entry_points_(context.module.entry_points) {}

  void Adapt(Builder& b, StageValue& value, Space space) const override {
    const bool is_fragment =
        std::ranges::count(entry_points_, Stage::kFragment, &core::EntryPoint::stage) != 0;
    const Scalar scalar = b.types()[value.type].scalar;
    core::IoAttributes& io = value.attributes;
    if (space == Space::kInput) io.invariant = false;
    // Vulkan allows interpolation only between the stages, and wants a fragment's integers flat.
    if (io.builtin != Builtin::kNone || is_fragment != (space == Space::kInput)) {
      io.interpolation = core::Interpolation::kPerspective;
      io.sampling = core::Sampling::kCenter;
    }
    if (is_fragment && space == Space::kInput && IsInteger(scalar))
      io.interpolation = core::Interpolation::kFlat;
    if (scalar == Scalar::kF16 && !options_.io_16bit)
      value.type = b.types().WithScalar(value.type, Scalar::kF32);
    if (io.builtin == Builtin::kSampleMask) value.type = b.types().Array(value.type, 1);
  }

  void Finish(Builder& b) const override {
    if (!options_.point_size || entry_points_[0].stage != Stage::kVertex) return;
    const StageValue size = {.name = b.module().symbols.InternStable("point_size"),
                             .type = core::kF32,
                             .attributes = {.builtin = Builtin::kPointSize}};
    StoreOutput(b, size, b.Number(core::kF32, 1));
  }

 private:
  const SpirvOptions& options_;
  const std::vector<core::EntryPoint>& entry_points_;
};

}  // namespace

void WrapEntryPoint(core::PassContext& context) {
  core::Module& module = context.module;
  const size_t old_count = module.live_globals.size();
  for (core::EntryPoint& entry_point : module.entry_points) {
    IoToGlobals(module, entry_point, VulkanIo(context));
  }
  if (!context.optimizes()) return;
  // Each parameter is part of the interface, even if it turns out to be unused.
  for (const GlobalId id : std::span(module.live_globals).subspan(old_count)) {
    module.globals.Edit(id).resource.kept = true;
  }
}

Replacement LoadBuiltinInput(Rewriter& b, const Instruction& instruction) {
  const auto builtin = static_cast<Builtin>(instruction.operand().literal());
  if (IsOfSubgroups(builtin)) RequireSubgroups(b);
  return VulkanIo(b.context()).LoadBuiltin(b, builtin, instruction.type);
}

bool ReadsCenterAtSampleRate(const core::Module& module) {
  if (module.entry_points.empty() || module.entry_points[0].stage != Stage::kFragment) {
    return false;
  }
  bool reads_center = false;
  bool runs_for_samples = false;
  for (const GlobalId id : module.live_globals) {
    const core::IoAttributes& io = module.globals[id].io;
    reads_center |= io.pixel_center;
    runs_for_samples |= RunsForSamples(io);
  }
  return reads_center && runs_for_samples;
}

void CenterPosition(core::PassContext& context) {
  const core::Module& module = context.module;
  const bool only_xy = std::ranges::count(context.options.workarounds, core::kCenterOnlyXy) != 0;
  Rewriter(context).Rewrite(
      module.entry_points[0].function, {Op::kLoad},
      [&](Rewriter& b, const Instruction& load) -> Replacement {
        const Value input = load.pointer();
        if (!input.is_global() || !module.globals[input.global()].io.pixel_center) return kKeep;
        return MoveToCenter(b, b.AddAs(Op::kLoad, load), only_xy);
      });
}

void ClampStoredDepth(core::PassContext& context) {
  const core::Module& module = context.module;
  const std::vector<GlobalId> depths = FindGlobals(
      module, [](const core::Global& global) { return global.io.builtin == Builtin::kFragDepth; });
  if (depths.empty()) return;
  std::optional<uint32_t>& range = MainBlock(context).layout.depth_range;
  if (!range) range = context.options.spirv.depth_range_offset;
  if (!range) return;
  const auto clamp = [&](Rewriter& b, const Instruction& store) {
    if (store.pointer() != depths[0]) return kKeep;
    b.Store(depths[0], ClampDepth(context, b, store.stored_value()));
    return kDone;
  };
  Rewriter(context).Rewrite(module.entry_points.front().function, {Op::kStore}, clamp);
}

}  // namespace umber::spirv::writer
