#include "spirv/writer/raise/assign_bindings.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/analysis/pointers.h"

namespace umber::spirv::writer {
namespace {

using core::GlobalId;

std::vector<GlobalId> FindUnboundCounters(const core::Module& module) {
  std::vector<GlobalId> buffers;
  for (const core::FunctionId id : module.live_functions) {
    const core::Function& function = module.functions[id];
    if (!function.features.Has(core::Op::kBufferCounter)) continue;
    for (uint32_t i = 0; i < function.body.size(); ++i) {
      if (function.body.op(i) != core::Op::kBufferCounter) continue;
      const core::Value buffer = GlobalOf(function.body, core::Value::Local(i));
      if (buffer && !module.globals[buffer.global()].resource.counter_binding)
        buffers.push_back(buffer.global());
    }
  }
  return buffers;
}

}  // namespace

void AssignBindings(core::PassContext& context) {
  core::Module& module = context.module;
  std::vector<GlobalId> open;
  for (const GlobalId id : module.live_globals) {
    if (module.globals[id].resource.open_binding) open.push_back(id);
  }
  const std::vector<GlobalId> counted = FindUnboundCounters(module);
  if (open.empty() && counted.empty()) return;

  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> taken;
  for (const GlobalId id : module.live_globals) {
    if (const auto point = module.globals[id].binding) taken.insert({point->group, point->binding});
  }
  absl::flat_hash_map<uint32_t, uint32_t> next_in_set;
  const auto take_free = [&](uint32_t set) {
    uint32_t& next = next_in_set[set];
    while (taken.contains({set, next})) ++next;
    return core::BindingPoint{set, next++};
  };
  for (const GlobalId id : open) {
    core::Global& global = module.globals.Edit(id);
    global.binding = take_free(global.binding->group);
    global.resource.open_binding = false;
  }
  for (const GlobalId id : counted) {
    core::Global& global = module.globals.Edit(id);
    if (!global.resource.counter_binding)
      global.resource.counter_binding = take_free(global.binding->group);
  }
}

}  // namespace umber::spirv::writer
