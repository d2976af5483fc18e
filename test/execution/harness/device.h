// The one Vulkan device that every test shares: Mesa's lavapipe or a GPU, with none of the driver's
// own robustness features enabled. Everything here throws on failure, which fails the test.
#ifndef UMBER_TEST_EXECUTION_HARNESS_DEVICE_H_
#define UMBER_TEST_EXECUTION_HARNESS_DEVICE_H_

#include <vulkan/vulkan.h>

#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>

#include "umber/workarounds.h"

namespace umber::test {

// Whether UMBER_ON_GPU asks for a GPU in place of Mesa's software drivers.
bool OnGpu();

VkDevice Device();
VulkanDevice DeviceIds();

// Whether the driver has it. Newer ones have mesh shaders and ray queries, which the device then
// enables.
bool HasExtension(std::string_view name);

void Check(VkResult result);

// A Vulkan object, destroyed with the last copy.
template <typename Handle>
using Owned = std::shared_ptr<const Handle>;

template <typename Handle, typename Destroy>
Owned<Handle> Own(Handle handle, Destroy destroy) {
  return Owned<Handle>(new Handle(handle), [destroy](const Handle* owned) {
    destroy(Device(), *owned, nullptr);
    delete owned;
  });
}

template <typename Info, typename Handle, typename Destroy>
Owned<Handle> Create(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                        Handle*),
                     Destroy destroy, const std::type_identity_t<Info>& info) {
  Handle handle = VK_NULL_HANDLE;
  Check(create(Device(), &info, nullptr, &handle));
  return Own(handle, destroy);
}

Owned<VkDeviceMemory> Allocate(const VkMemoryRequirements& requirements,
                               VkMemoryPropertyFlags properties);

// Runs the commands to their end. The host and later commands see all that they wrote.
void Submit(const std::function<void(VkCommandBuffer)>& record);

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_DEVICE_H_
