#include "core/optimize/optimize.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/analysis/call_graph.h"
#include "core/optimize/finish.h"
#include "core/optimize/walker.h"
#include "core/transform/stage_values.h"

namespace umber::core {
namespace {

// Instructions that inlining may add to any module, and as many for unrolling. Real shaders need
// far fewer. A large module may also double.
constexpr uint64_t kLeastGrowth = 150'000;
// Following variables may take this many steps for each instruction.
constexpr uint64_t kWorkPerInstruction = 64;

// Having one makes a fragment shader run once for each sample, whether it is read or not.
void KeepPerSampleInputs(Module& module) {
  for (const GlobalId id : module.live_globals) {
    const Global& global = module.globals[id];
    if (SpaceOf(global.type) == Space::kInput && RunsForSamples(global.io))
      module.globals.Edit(id).resource.kept = true;
  }
}

}  // namespace

void Optimize(PassContext& context) {
  if (!context.optimizes()) return;
  Module& module = context.module;
  uint64_t size = 0;
  for (const FunctionId id : module.live_functions) size += module.functions[id].body.size();
  const uint64_t growth =
      std::min<uint64_t>(kLeastGrowth + size, context.options.limits.added_instructions / 2);

  SlotLayout layout(module.types);
  const Plan plan(module, layout, growth);
  Allowance allowance = {growth, kWorkPerInstruction * (plan.total_size() + growth)};
  const bool keeps_names = context.target.is_text || context.options.debug.variables;
  IdTable<FunctionId, bool> is_entry_point;
  for (const EntryPoint& entry : module.entry_points) is_entry_point[entry.function] = true;

  std::vector<Function> results;
  for (const FunctionId id : plan.roots()) {
    Draft draft(module, context.target.strict_floats, static_cast<uint32_t>(plan[id].size));
    const std::span<const GlobalId> statics =
        is_entry_point.Get(id) ? plan.local_statics() : std::span<const GlobalId>();
    // A shader that is too much work stays as it is.
    if (!Walker(draft, plan, layout, allowance, keeps_names).Run(id, statics)) return;
    results.push_back(Finish(draft, module.functions[id]));
  }
  for (size_t i = 0; i < results.size(); ++i)
    module.functions.Replace(plan.roots()[i], std::move(results[i]));
  module.live_functions = CalleesFirst(module);
  IdTable<GlobalId, bool> is_local;
  for (const GlobalId id : plan.local_statics()) is_local[id] = true;
  std::erase_if(module.live_globals, [&](GlobalId id) { return is_local.Get(id); });
  KeepPerSampleInputs(module);
  for (EntryPoint& entry : module.entry_points)
    DropUnusedGlobals(module, entry.function, entry.globals);
}

}  // namespace umber::core
