// Gives the resources' globals, their counters and the heaps their bindings.
#include <algorithm>

#include "core/analysis/pointers.h"
#include "core/ir/slots.h"
#include "hlsl/reader/lower/interface/globals.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

bool MayHaveCounter(const core::Module& module, GlobalId id) {
  const core::Type type = module.types[module.types.Innermost(Pointee(module.globals[id].type))];
  return SpaceOf(module.globals[id].type) == Space::kHandle &&
         type.kind == core::TypeKind::kBufferHandle && MayHaveCounter(type.buffer_kind());
}

// The global that a value was loaded from, or absent.
Value LoadedGlobal(const core::Body& body, Value value) {
  if (!value.is_local() || body.op(value.local()) != Op::kLoad) return {};
  const Value root = RootOf(body, body[value.local()].pointer());
  return root.is_global() ? root : Value();
}

}  // namespace

// As in DXC, a buffer has a counter once anything is done with it but reaching its contents.
std::vector<GlobalId> Globals::FindCounted() const {
  const core::Module& module = program_.module;
  std::vector<GlobalId> counted;
  std::vector<bool> seen(module.globals.size());
  // Callers come first.
  for (auto id = module.live_functions.rbegin(); id != module.live_functions.rend(); ++id) {
    const core::Body& body = module.functions[*id].body;
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (body.op(i) == Op::kBufferContents) continue;
      for (const Value operand : body[i].operands) {
        const Value global = LoadedGlobal(body, operand);
        if (!global || seen[global.index()]) continue;
        seen[global.index()] = true;
        if (MayHaveCounter(module, global.global())) counted.push_back(global.global());
      }
    }
  }
  return counted;
}

void Globals::BindResources(std::span<const GlobalId> counted) {
  core::Module& module = program_.module;
  std::vector<bool> is_counted(counted.empty() ? 0 : module.globals.size());
  for (const GlobalId id : counted) is_counted[Index(id)] = true;
  for (Resource& resource : resources_) {
    const bool is_one_variable = resource.end_global == resource.first_global + 1;
    resource.is_counted = !counted.empty() && is_one_variable && is_counted[resource.first_global];
  }
  bindings_.Assign(resources_);

  for (const Resource& resource : resources_) {
    const auto [set, first] = resource.binding;
    for (uint32_t i = resource.first_global; i < resource.end_global; ++i) {
      core::Global& global = module.globals.Edit(GlobalId{i});
      const bool is_open = first == core::BindingPoint::kAnyRegister;
      global.binding = {set, is_open ? first : first + global.binding->binding};
      global.resource.open_binding = is_open;
      if (resource.counter_binding && i == resource.first_global) {
        global.resource.counter_binding = {set, *resource.counter_binding};
      }
    }
  }
}

void Globals::Finish() {
  core::Module& module = program_.module;
  if (resources_.empty() && heap_views_.empty()) return;
  const bool uses_counters = module.LiveFeatures().Has(Op::kBufferCounter);
  const bool counters_matter =
      program_.abi == Abi::kVulkan && (uses_counters || !heap_views_.empty());
  const std::vector<GlobalId> counted = counters_matter ? FindCounted() : std::vector<GlobalId>();
  BindResources(counted);
  if (!counters_matter) return;

  std::vector<GlobalId> in_heap;
  for (const GlobalId id : counted) {
    core::Global& global = module.globals.Edit(id);
    if (std::ranges::find(heap_views_, id, &HeapView::global) != heap_views_.end()) {
      if (uses_counters) in_heap.push_back(id);
    } else if (!global.resource.counter_binding) {
      const uint32_t set = global.binding->group;
      global.resource.counter_binding = {set, bindings_.TakeFree(set)};
    }
  }
  BindHeaps(in_heap);
}

void Globals::BindHeaps(std::span<const GlobalId> counted) {
  const VulkanOptions& vulkan = program_.options.vulkan;
  core::Module& module = program_.module;
  const auto bind = [&](std::optional<ResourceSlot>& binding) {
    const uint32_t set = program_.options.default_space;
    if (!binding) binding = {.group = set, .binding = bindings_.TakeFree(set)};
    return core::PointOf(*binding);
  };
  for (const bool samplers : {false, true}) {
    std::optional<ResourceSlot> binding =
        samplers ? vulkan.sampler_heap_binding : vulkan.resource_heap_binding;
    for (const HeapView& view : heap_views_) {
      if (view.in_sampler_heap != samplers) continue;
      module.globals.Edit(view.global).binding = bind(binding);
    }
  }
  std::optional<ResourceSlot> counters = vulkan.counter_heap_binding;
  for (const GlobalId id : counted) {
    module.globals.Edit(id).resource.counter_binding = bind(counters);
  }
}

}  // namespace umber::hlsl::reader
