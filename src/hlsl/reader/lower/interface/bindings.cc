#include "hlsl/reader/lower/interface/bindings.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "core/ir/slots.h"
#include "hlsl/reader/lower/interface/ir_types.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using core::BindingPoint;

Register RegisterOf(const Resource& resource) {
  return resource.is_globals ? Register() : RegisterOf(*resource.declaration);
}

}  // namespace

void Bindings::Assign(std::span<Resource> resources) {
  const HlslReadOptions& options = program_.options;
  const VulkanOptions& vulkan = options.vulkan;
  if (program_.abi == Abi::kDirect3d) return AssignRegisters(resources);
  if (!vulkan.register_bindings.empty()) return AssignFromOptions(resources);

  std::vector<bool> is_stated;
  is_stated.reserve(resources.size());
  for (Resource& resource : resources) is_stated.push_back(AssignStated(resource));
  for (const auto& heap :
       {vulkan.resource_heap_binding, vulkan.sampler_heap_binding, vulkan.counter_heap_binding}) {
    if (heap) Take(core::PointOf(*heap), 1);
  }

  for (size_t i = 0; i < resources.size(); ++i) {
    Resource& resource = resources[i];
    BindingPoint& binding = resource.binding;
    if (resource.is_globals && vulkan.globals_binding) {
      binding = core::PointOf(*vulkan.globals_binding);
      Take(binding, 1);
    } else if (!is_stated[i]) {
      const uint32_t from =
          vulkan.shift_unregistered ? Shift(resource, resource.register_class, binding.group) : 0;
      binding.binding = TakeFree(binding.group, resource.binding_count, from);
    }
    if (resource.always_has_counter && !resource.counter_binding) {
      resource.counter_binding = TakeFree(binding.group);
    }
  }
}

// Gives it its set, and its bindings if the source has them. Returns whether it does.
bool Bindings::AssignStated(Resource& resource) {
  const Declaration& declaration = *resource.declaration;
  const Register where = RegisterOf(resource);
  const uint32_t default_space = program_.options.default_space;
  const Attribute* stated = declaration.Find(AttributeKind::kBinding);
  BindingPoint& binding = resource.binding;
  if (stated != nullptr) {
    binding = {stated->arguments.size() > 1 ? stated->Word(1) : default_space, stated->Word(0)};
  } else {
    binding.group = where.space.value_or(default_space);
    binding.binding =
        where.number.value_or(0) + Shift(resource, where.register_class, binding.group);
  }
  AssignStatedCounter(resource);
  if (stated == nullptr && !where.number) return false;
  Take(binding, resource.binding_count);
  return true;
}

uint32_t Bindings::Shift(const Resource& resource, char register_class, uint32_t space) const {
  const std::vector<RegisterShift>& shifts = program_.options.vulkan.shifts;
  if (shifts.empty()) return 0;
  if (resource.declaration->Has(AttributeKind::kCombinedImageSampler)) {
    register_class = 't';
  }
  std::optional<int32_t> for_space;
  int32_t for_all = 0;
  for (const RegisterShift& shift : shifts) {
    if (shift.register_class != register_class) continue;
    if (shift.space == space) for_space = shift.shift;
    if (!shift.space) for_all = shift.shift;
  }
  return for_space.value_or(for_all);
}

void Bindings::AssignRegisters(std::span<Resource> resources) {
  for (Resource& resource : resources) {
    const Register where = RegisterOf(resource);
    resource.binding = {where.space.value_or(program_.options.default_space),
                        where.number.value_or(BindingPoint::kAnyRegister)};
  }
}

void Bindings::AssignFromOptions(std::span<Resource> resources) {
  const VulkanOptions& vulkan = program_.options.vulkan;
  for (Resource& resource : resources) {
    const Register where = RegisterOf(resource);
    std::optional<ResourceSlot> found;
    if (resource.is_globals) found = vulkan.globals_binding;
    for (const RegisterBinding& option : vulkan.register_bindings) {
      if (option.register_class == where.register_class && option.number == where.number &&
          option.space == where.space.value_or(program_.options.default_space)) {
        found = option.descriptor;
      }
    }
    const TokenId token = resource.declaration->token;
    if (found) {
      resource.binding = core::PointOf(*found);
      Take(resource.binding, resource.binding_count);
    } else if (resource.is_globals) {
      program_.reporter.Error(token,
                              "with '-fvk-bind-register', $Globals needs '-fvk-bind-globals'");
    } else {
      const std::string_view name = program_.module.symbols[resource.declaration->name];
      program_.reporter.Error(
          token, Concat("'", name, "' needs a register that '-fvk-bind-register' binds"));
    }
  }
  for (Resource& resource : resources) AssignStatedCounter(resource);
}

// A counter that does not exist leaves its binding free.
void Bindings::AssignStatedCounter(Resource& resource) {
  if (!resource.always_has_counter && !resource.is_counted) return;
  if (const Attribute* counter = resource.declaration->Find(AttributeKind::kCounterBinding)) {
    resource.counter_binding = counter->Word(0);
    Take({resource.binding.group, *resource.counter_binding}, 1);
  }
}

void Bindings::Take(BindingPoint first, uint32_t count) {
  Range range = {first.group, first.binding, uint64_t{first.binding} + count};
  const auto begin =
      std::ranges::lower_bound(taken_, std::pair(range.set, range.begin), {},
                               [](const Range& other) { return std::pair(other.set, other.end); });
  auto end = begin;
  for (; end != taken_.end() && end->set == range.set && end->begin <= range.end; ++end) {
    range = {range.set, std::min(range.begin, end->begin), std::max(range.end, end->end)};
  }
  taken_.insert(taken_.erase(begin, end), range);
}

uint32_t Bindings::TakeFree(uint32_t set, uint32_t count, uint32_t from) {
  uint64_t first = from;
  auto next = std::ranges::upper_bound(taken_, std::pair(set, first), {}, [](const Range& other) {
    return std::pair(other.set, other.end);
  });
  for (; next != taken_.end() && next->set == set && next->begin < first + count; ++next) {
    first = next->end;
  }
  Take({set, static_cast<uint32_t>(first)}, count);
  return static_cast<uint32_t>(first);
}

}  // namespace umber::hlsl::reader
