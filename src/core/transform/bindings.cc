#include "core/transform/bindings.h"

#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "base/concat.h"
#include "core/analysis/pointers.h"
#include "core/ir/slots.h"
#include "core/transform/free_numbers.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

void CheckSlots(PassContext& context) {
  const Module& module = context.module;
  const auto class_of = context.target.binding_class;
  absl::flat_hash_map<std::tuple<uint32_t, uint32_t, char>, GlobalId> holders;
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> combined;
  for (const GlobalId id : module.live_globals) {
    const Global& global = module.globals[id];
    if (global.resource.combined) combined.insert({global.binding->group, global.binding->binding});
  }
  for (const GlobalId id : module.live_globals) {
    const Global& global = module.globals[id];
    if (!global.binding) continue;
    const auto [group, binding] = *global.binding;
    const std::string_view name = module.symbols[global.name];
    char register_class = class_of != nullptr ? class_of(module.types, global) : '\0';
    // A sampler may share the descriptor of a texture that has a static one.
    const TypeKind kind = module.types[Pointee(global.type)].kind;
    if ((kind == TypeKind::kSampler || kind == TypeKind::kComparisonSampler) &&
        combined.contains({group, binding}))
      register_class = 's';
    const auto [holder, is_new] = holders.try_emplace({group, binding, register_class}, id);
    if (is_new) continue;
    const Global& other = module.globals[holder->second];
    context.diagnostics
        .Error(global.span,
               Concat("the binding map gives '", name, "' and '", module.symbols[other.name],
                      "' the same slot: group ", group, ", binding ", binding))
        .Note(other.span, "the other is declared here");
    return;
  }
}

void Move(PassContext& context) {
  Module& module = context.module;
  const BindingMap map(context.options);
  for (const GlobalId id : module.live_globals) {
    // What a pass added has its final slot.
    if (Index(id) >= module.original().globals.size() || !module.globals[id].binding) continue;
    if (const BindingMapping* mapping = map.Find(*module.globals[id].binding)) {
      module.globals.Edit(id).binding = PointOf(mapping->to);
    }
  }
  CheckSlots(context);
}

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

BindingMap::BindingMap(const GenerateOptions& options) {
  for (const BindingMapping& mapping : options.bindings) {
    by_source_[{mapping.from.group, mapping.from.binding}] = &mapping;
  }
}

const BindingMapping* BindingMap::Find(BindingPoint source) const {
  const auto found = by_source_.find({source.group, source.binding});
  return found != by_source_.end() ? found->second : nullptr;
}

void MapBindings(PassContext& context) {
  const Module& module = context.module;
  if (!context.options.bindings.empty()) Move(context);
  // Reflection would show this number as ResourceSlot::kUnassigned.
  for (const GlobalId id : module.live_globals) {
    const Global& global = module.globals[id];
    if (!global.binding || global.binding->binding != BindingPoint::kAnyRegister ||
        global.resource.open_binding)
      continue;
    context.diagnostics.Error(global.span,
                              Concat("a binding must be below ", BindingPoint::kAnyRegister));
  }
}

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
