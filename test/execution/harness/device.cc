#include "test/execution/harness/device.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace umber::test {
namespace {

// Drivers put the family that can do everything first.
constexpr uint32_t kQueueFamily = 0;

VkPhysicalDevice FindPhysicalDevice() {
  // Mesa's device-selection layer would look for a display server.
  setenv("NODEVICE_SELECT", "1", 1);
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  std::vector<VkPhysicalDevice> devices;
  if (vkCreateInstance(&info, nullptr, &instance) == VK_SUCCESS) {
    uint32_t count = 0;
    vkEnumeratePhysicalDevices(instance, &count, nullptr);
    devices.resize(count);
    vkEnumeratePhysicalDevices(instance, &count, devices.data());
  }
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &driver};
    vkGetPhysicalDeviceProperties2(device, &all);
    const bool is_wanted = OnGpu() ? all.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU
                                   : driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
    if (is_wanted && all.properties.apiVersion >= VK_API_VERSION_1_3) return device;
  }
  throw std::runtime_error(OnGpu()
                               ? "no GPU has a driver for Vulkan 1.3"
                               : "no lavapipe driver for Vulkan 1.3: install mesa-vulkan-drivers");
}

VkPhysicalDevice PhysicalDevice() {
  static VkPhysicalDevice physical = FindPhysicalDevice();
  return physical;
}

uint32_t FindMemoryType(uint32_t allowed, VkMemoryPropertyFlags wanted) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(PhysicalDevice(), &memory);
  for (uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
    if ((allowed >> i & 1) != 0 && (memory.memoryTypes[i].propertyFlags & wanted) == wanted)
      return i;
  }
  throw std::runtime_error("the device has no suitable memory");
}

VkDevice CreateDevice() {
  VkPhysicalDevice physical = PhysicalDevice();

  std::vector<const char*> extensions;
  VkPhysicalDeviceMeshShaderFeaturesEXT meshes = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
  VkPhysicalDeviceVulkan13Features features13 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features features12 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &features13};
  VkPhysicalDeviceVulkan11Features features11 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &features12};
  VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                        .pNext = &features11};
  if (HasExtension(VK_EXT_MESH_SHADER_EXTENSION_NAME)) {
    extensions.push_back(VK_EXT_MESH_SHADER_EXTENSION_NAME);
    meshes.pNext = std::exchange(features.pNext, &meshes);
  }
  VkPhysicalDeviceAccelerationStructureFeaturesKHR scenes = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR};
  VkPhysicalDeviceRayQueryFeaturesKHR queries = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR, .pNext = &scenes};
  if (HasExtension(VK_KHR_RAY_QUERY_EXTENSION_NAME)) {
    extensions.insert(extensions.end(), {VK_KHR_RAY_QUERY_EXTENSION_NAME,
                                         VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                         VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME});
    scenes.pNext = std::exchange(features.pNext, &queries);
  }
  vkGetPhysicalDeviceFeatures2(physical, &features);
  features.features.robustBufferAccess = VK_FALSE;
  features13.robustImageAccess = VK_FALSE;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = kQueueFamily,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &features,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  VkDevice device = VK_NULL_HANDLE;
  Check(vkCreateDevice(physical, &info, nullptr, &device));
  return device;
}

void MakeWritesVisible(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &barrier, 0, nullptr, 0, nullptr);
}

}  // namespace

bool OnGpu() { return std::getenv("UMBER_ON_GPU") != nullptr; }

VkDevice Device() {
  static VkDevice device = CreateDevice();
  return device;
}

VulkanDevice DeviceIds() {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(PhysicalDevice(), &properties);
  return {.vendor_id = properties.vendorID,
          .device_id = properties.deviceID,
          .driver_version = properties.driverVersion};
}

bool HasExtension(std::string_view name) {
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(PhysicalDevice(), nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> all(count);
  vkEnumerateDeviceExtensionProperties(PhysicalDevice(), nullptr, &count, all.data());
  return std::ranges::any_of(all, [&](const auto& each) { return each.extensionName == name; });
}

void Check(VkResult result) {
  if (result != VK_SUCCESS) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

Owned<VkDeviceMemory> Allocate(const VkMemoryRequirements& requirements,
                               VkMemoryPropertyFlags properties) {
  const VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  return Create(vkAllocateMemory, vkFreeMemory,
                {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                 .pNext = &flags,
                 .allocationSize = requirements.size,
                 .memoryTypeIndex = FindMemoryType(requirements.memoryTypeBits, properties)});
}

void Submit(const std::function<void(VkCommandBuffer)>& record) {
  const Owned<VkCommandPool> pool = Create(
      vkCreateCommandPool, vkDestroyCommandPool,
      {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = kQueueFamily});
  const VkCommandBufferAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = *pool,
      .commandBufferCount = 1};
  VkCommandBuffer commands = VK_NULL_HANDLE;
  Check(vkAllocateCommandBuffers(Device(), &allocation, &commands));

  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Check(vkBeginCommandBuffer(commands, &begin));
  record(commands);
  MakeWritesVisible(commands);
  Check(vkEndCommandBuffer(commands));

  VkQueue queue = VK_NULL_HANDLE;
  vkGetDeviceQueue(Device(), kQueueFamily, 0, &queue);
  const VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                   .commandBufferCount = 1,
                                   .pCommandBuffers = &commands};
  Check(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE));
  Check(vkQueueWaitIdle(queue));
}

}  // namespace umber::test

// Some drawings leave a few bytes allocated inside the driver, which says nothing about Umber.
extern "C" const char* __lsan_default_suppressions() { return "leak:libvulkan_lvp.so"; }
