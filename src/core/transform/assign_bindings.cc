#include "core/transform/assign_bindings.h"

#include <utility>
#include <vector>

#include "core/analysis/pointers.h"
#include "core/transform/free_numbers.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

std::vector<GlobalId> FindUnboundCounters(const Module& module) {
  std::vector<GlobalId> buffers;
  ForEachInstruction(module, {Op::kBufferCounter}, [&](const Body& body, uint32_t i) {
    const Value buffer = GlobalOf(body, Value::Local(i));
    if (buffer && !module.globals[buffer.global()].resource.counter_binding)
      buffers.push_back(buffer.global());
  });
  return buffers;
}

}  // namespace

void AssignBindings(PassContext& context) {
  Module& module = context.module;
  const std::vector<GlobalId> open =
      FindGlobals(module, [](const Global& global) { return global.resource.open_binding; });
  const std::vector<GlobalId> counted = FindUnboundCounters(module);
  if (open.empty() && counted.empty()) return;

  FreeNumbers free;
  for (const GlobalId id : module.live_globals) {
    if (const auto point = module.globals[id].binding) free.Reserve(point->group, point->binding);
  }
  const auto take_free = [&](uint32_t set) { return BindingPoint{set, free.Take(set)}; };
  for (const GlobalId id : open) {
    Global& global = module.globals.Edit(id);
    global.binding = take_free(global.binding->group);
    global.resource.open_binding = false;
  }
  for (const GlobalId id : counted) {
    Global& global = module.globals.Edit(id);
    if (!global.resource.counter_binding)
      global.resource.counter_binding = take_free(global.binding->group);
  }
}

}  // namespace umber::core
