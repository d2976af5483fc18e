#include "spirv/writer/raise/shader_io.h"

#include <algorithm>

#include "core/transform/grid.h"
#include "core/transform/io_to_globals.h"
#include "spirv/writer/raise/fit_version.h"

namespace umber::spirv::writer {
namespace {

using core::Builder;
using core::Builtin;
using core::Space;
using core::Stage;
using core::StageValue;

class VulkanIo final : public core::GlobalIoPolicy {
 public:
  explicit VulkanIo(const core::PassContext& context)
      : options_(context.options.spirv), entry_points_(context.module.entry_points) {}

  void Adapt(Builder& b, StageValue& value, Space space) const override {
    const bool is_fragment =
        std::ranges::count(entry_points_, Stage::kFragment, &core::EntryPoint::stage) != 0;
    const core::Scalar scalar = b.types()[value.type].scalar;
    core::IoAttributes& io = value.attributes;
    if (space == Space::kInput) io.invariant = false;
    // Vulkan allows interpolation only between the stages, and wants a fragment's integers flat.
    if (io.builtin != Builtin::kNone || is_fragment != (space == Space::kInput)) {
      io.interpolation = core::Interpolation::kPerspective;
      io.sampling = core::Sampling::kCenter;
    }
    if (is_fragment && space == Space::kInput && IsInteger(scalar))
      io.interpolation = core::Interpolation::kFlat;
    if (scalar == core::Scalar::kF16 && !options_.io_16bit)
      value.type = b.types().WithScalar(value.type, core::Scalar::kF32);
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
  for (const core::GlobalId id : std::span(module.live_globals).subspan(old_count)) {
    module.globals.Edit(id).resource.kept = true;
  }
}

core::Replacement LoadBuiltinInput(core::Rewriter& b, const core::Instruction& instruction) {
  const auto builtin = static_cast<Builtin>(instruction.operand().literal());
  if (IsOfSubgroups(builtin)) RequireSubgroups(b);
  return VulkanIo(b.context()).LoadBuiltin(b, builtin, instruction.type);
}

}  // namespace umber::spirv::writer
