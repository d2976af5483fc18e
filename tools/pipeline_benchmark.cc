// Usage: umber_pipeline_benchmark MODULE ENTRY_POINT [SET BINDING KIND COUNT]...
// Prints the least of several times, in seconds, that the first Vulkan device takes to make a
// compute pipeline of the module. The kinds are reflection's.
#include <vulkan/vulkan.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/files.h"

namespace {

const std::map<std::string, VkDescriptorType> kDescriptorTypes = {
    {"uniform_buffer", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
    {"storage_buffer", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    {"sampler", VK_DESCRIPTOR_TYPE_SAMPLER},
    {"comparison_sampler", VK_DESCRIPTOR_TYPE_SAMPLER},
    {"texture", VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
    {"storage_texture", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
    {"texel_buffer", VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER},
    {"storage_texel_buffer", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
};

void Check(VkResult result) {
  if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

// With every feature that it has.
VkDevice OpenDevice() {
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                              .pApplicationInfo = &application};
  VkInstance instance;
  Check(vkCreateInstance(&instance_info, nullptr, &instance));
  uint32_t count = 1;
  VkPhysicalDevice physical;
  Check(vkEnumeratePhysicalDevices(instance, &count, &physical));
  if (count == 0) throw std::runtime_error("there is no Vulkan device");

  VkPhysicalDeviceVulkan13Features features13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features features12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features13};
  VkPhysicalDeviceVulkan11Features features11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features12};
  VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
  vkGetPhysicalDeviceFeatures2(physical, &features);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = &features,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue};
  VkDevice device;
  Check(vkCreateDevice(physical, &info, nullptr, &device));
  return device;
}

VkPipelineLayout CreateLayout(VkDevice device, std::span<char*> words) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
  for (; words.size() >= 4; words = words.subspan(4)) {
    const auto number = [&](size_t i) { return static_cast<uint32_t>(std::stoul(words[i])); };
    sets.resize(std::max<size_t>(sets.size(), number(0) + 1));
    sets[number(0)].push_back({number(1), kDescriptorTypes.at(words[2]), std::max(number(3), 1U),
                               VK_SHADER_STAGE_COMPUTE_BIT});
  }
  std::vector<VkDescriptorSetLayout> layouts;
  for (const auto& set : sets) {
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<uint32_t>(set.size()),
        .pBindings = set.data()};
    Check(vkCreateDescriptorSetLayout(device, &info, nullptr, &layouts.emplace_back()));
  }
  const VkPushConstantRange constants = {VK_SHADER_STAGE_COMPUTE_BIT, 0, 128};
  const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           .setLayoutCount = static_cast<uint32_t>(layouts.size()),
                                           .pSetLayouts = layouts.data(),
                                           .pushConstantRangeCount = 1,
                                           .pPushConstantRanges = &constants};
  VkPipelineLayout layout;
  Check(vkCreatePipelineLayout(device, &info, nullptr, &layout));
  return layout;
}

double TimePipeline(VkDevice device, VkPipelineLayout layout, const std::string& bytes,
                    const char* entry_point) {
  std::vector<uint32_t> code(bytes.size() / sizeof(uint32_t));
  std::memcpy(code.data(), bytes.data(), code.size() * sizeof(uint32_t));
  const VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = bytes.size(),
                                           .pCode = code.data()};
  VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .pName = entry_point},
      .layout = layout};
  const auto start = std::chrono::steady_clock::now();
  Check(vkCreateShaderModule(device, &module, nullptr, &info.stage.module));
  VkPipeline pipeline;
  Check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) {
  std::string bytes;
  if (argc < 3 || argc % 4 != 3 || umber::cli::ReadFile(argv[1], bytes)) {
    std::fputs("usage: umber_pipeline_benchmark MODULE ENTRY_POINT [SET BINDING KIND COUNT]...\n",
               stderr);
    return 1;
  }
  VkDevice device = OpenDevice();
  VkPipelineLayout layout = CreateLayout(device, {argv + 3, argv + argc});
  double times[3];
  for (double& time : times) time = TimePipeline(device, layout, bytes, argv[2]);
  std::printf("%f\n", std::ranges::min(times));
  return 0;
}
