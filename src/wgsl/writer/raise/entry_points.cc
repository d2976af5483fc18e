#include <algorithm>

#include "base/concat.h"
#include "core/transform/override_evaluator.h"
#include "core/transform/select_entry_point.h"
#include "wgsl/writer/raise/shader_io.h"
#include "wgsl/writer/refusal.h"

namespace umber::wgsl::writer {
namespace {

using core::Mode;

template <typename Id>
void SortWithoutRepeats(std::vector<Id>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

void KeepAll(core::Module& module) {
  module.entry_points = module.original().entry_points;
  for (const core::EntryPoint& entry : module.entry_points) {
    module.live_functions.insert(module.live_functions.end(), entry.functions.begin(),
                                 entry.functions.end());
    module.live_globals.insert(module.live_globals.end(), entry.globals.begin(),
                               entry.globals.end());
  }
  SortWithoutRepeats(module.live_functions);
  SortWithoutRepeats(module.live_globals);
}

void CheckStage(core::PassContext& context, const core::EntryPoint& entry) {
  if (Index(entry.stage) >= core::kWebGpuStageCount) {
    Refuse(context.diagnostics, entry.span,
           {Concat("the ", core::kStageNames[Index(entry.stage)], " stage"),
            "do its work in a compute or a vertex shader"});
  }
  // These change nothing that WGSL can do, or other passes look at them.
  constexpr Mode kHarmless[] = {Mode::kEarlyTests, Mode::kDepthUnchanged, Mode::kDerivativeQuads,
                                Mode::kDerivativeLinear};
  for (const core::ModeSetting& setting : entry.modes) {
    if (std::ranges::count(kHarmless, setting.mode) != 0) continue;
    Refuse(context.diagnostics, entry.span,
           {Concat("the mode '", core::kModeNames[Index(setting.mode)], "'"),
            "leave out what asks for it"});
  }
  if (entry.HasMode(Mode::kEarlyTests) && context.module.LiveFeatures().Has(Op::kDiscard)) {
    Refuse(context.diagnostics, entry.span,
           {"'earlydepthstencil' with 'discard'", "leave out the attribute"});
  }
}

}  // namespace

void ChooseEntryPoints(core::PassContext& context) {
  core::Module& module = context.module;
  const core::Module& original = module.original();
  if (context.options.wgsl.all_entry_points && original.follows_webgpu_rules &&
      original.entry_points.size() > 1) {
    KeepAll(module);
  } else {
    SelectEntryPoint(context);
  }
  if (!context.options.overrides.empty()) {
    if (original.follows_webgpu_rules) {
      const core::OverrideEvaluator notes_values(context);
    } else {
      context.diagnostics.Error({}, "only the pipeline can set this shader's constants");
    }
  }
  if (context.diagnostics.failed() || original.follows_webgpu_rules) return;
  for (const core::EntryPoint& entry : module.entry_points) CheckStage(context, entry);
  if (module.entry_points.size() != 1) {
    Refuse(context.diagnostics, module.entry_points.empty() ? Span() : module.entry_points[0].span,
           {"a library", "translate each entry point with its stage's profile"});
  }
}

}  // namespace umber::wgsl::writer
