#include "test/execution/harness/descriptors.h"

namespace umber::test {
namespace {

constexpr uint32_t kGroupCount = 2;
constexpr uint32_t kMaxImmediateBytes = 128;

Owned<VkDescriptorPool> CreatePool(const std::vector<Binding>& bindings) {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const Binding& binding : bindings) sizes.push_back({binding.type, binding.count()});
  return Create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                 .maxSets = kGroupCount,
                 .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                 .pPoolSizes = sizes.data()});
}

void WriteDescriptor(VkDescriptorSet set, uint32_t number, const Binding& binding) {
  VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
  VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  if (binding.buffer) buffer.buffer = binding.buffer->handle();
  if (binding.texture) image.imageView = binding.texture->view();
  if (binding.sampler) image.sampler = *binding.sampler;
  std::vector<VkDescriptorImageInfo> images = {image};
  for (const Texture& texture : binding.more_textures)
    images.emplace_back(image).imageView = texture.view();
  const VkWriteDescriptorSetAccelerationStructureKHR scene = {
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
      .accelerationStructureCount = 1,
      .pAccelerationStructures = binding.scene.get()};
  const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .pNext = binding.scene ? &scene : nullptr,
                                      .dstSet = set,
                                      .dstBinding = number,
                                      .descriptorCount = binding.count(),
                                      .descriptorType = binding.type,
                                      .pImageInfo = images.data(),
                                      .pBufferInfo = &buffer};
  vkUpdateDescriptorSets(Device(), 1, &write, 0, nullptr);
}

}  // namespace

Descriptors::Descriptors(const std::vector<Binding>& bindings, const Words& immediates)
    : pool_(CreatePool(bindings)) {
  std::vector<Binding> groups[kGroupCount];
  for (const Binding& binding : bindings) groups[binding.group].push_back(binding);
  std::vector<VkDescriptorSetLayout> set_layouts;
  for (const std::vector<Binding>& group : groups) {
    AddGroup(group);
    set_layouts.push_back(*set_layouts_.back());
  }

  for (const Word word : immediates) immediates_.push_back(word.bits);
  immediates_.resize(kMaxImmediateBytes / sizeof(uint32_t));
  const VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, kMaxImmediateBytes};
  layout_ = Create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                   {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                    .setLayoutCount = kGroupCount,
                    .pSetLayouts = set_layouts.data(),
                    .pushConstantRangeCount = 1,
                    .pPushConstantRanges = &range});
}

void Descriptors::AddGroup(const std::vector<Binding>& bindings) {
  const auto count = static_cast<uint32_t>(bindings.size());
  std::vector<VkDescriptorSetLayoutBinding> entries;
  for (uint32_t i = 0; i < count; ++i) {
    entries.push_back({i, bindings[i].type, bindings[i].count(), VK_SHADER_STAGE_ALL});
  }
  set_layouts_.push_back(Create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                 .bindingCount = count,
                                 .pBindings = entries.data()}));

  const VkDescriptorSetAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = *pool_,
      .descriptorSetCount = 1,
      .pSetLayouts = set_layouts_.back().get()};
  Check(vkAllocateDescriptorSets(Device(), &allocation, &sets_.emplace_back()));
  for (uint32_t i = 0; i < count; ++i) WriteDescriptor(sets_.back(), i, bindings[i]);
}

void Descriptors::Bind(VkCommandBuffer commands, VkPipelineBindPoint point) const {
  vkCmdBindDescriptorSets(commands, point, *layout_, 0, kGroupCount, sets_.data(), 0, nullptr);
  vkCmdPushConstants(commands, *layout_, VK_SHADER_STAGE_ALL, 0, kMaxImmediateBytes,
                     immediates_.data());
}

}  // namespace umber::test
