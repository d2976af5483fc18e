#include "test/execution/harness/resources.h"

#include <algorithm>
#include <stdexcept>

namespace umber::test {
namespace {

bool IsDepth(const TextureShape& shape) { return shape.format == VK_FORMAT_D32_SFLOAT; }

VkImageAspectFlags AspectOf(const TextureShape& shape) {
  return IsDepth(shape) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

size_t WordCount(const TextureShape& shape, uint32_t level) {
  const VkExtent3D size = shape.SizeAt(level);
  return size_t{size.width} * size.height * size.depth * shape.layers * shape.WordsPerTexel();
}

Owned<VkImage> CreateImage(const TextureShape& shape) {
  VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = shape.format,
                            .extent = shape.size,
                            .mipLevels = shape.levels,
                            .arrayLayers = shape.layers,
                            .samples = shape.samples,
                            .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                     VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
  info.usage |= IsDepth(shape) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                               : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
  if (shape.view == VK_IMAGE_VIEW_TYPE_1D) info.imageType = VK_IMAGE_TYPE_1D;
  if (shape.view == VK_IMAGE_VIEW_TYPE_3D) info.imageType = VK_IMAGE_TYPE_3D;
  if (shape.view == VK_IMAGE_VIEW_TYPE_CUBE || shape.view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY) {
    info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  }
  return Create(vkCreateImage, vkDestroyImage, info);
}

Binding CreateSampler(VkFilter filter, bool compares) {
  const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                    .magFilter = filter,
                                    .minFilter = filter,
                                    .mipmapMode = filter == VK_FILTER_LINEAR
                                                      ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                      : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                    .compareEnable = compares,
                                    .compareOp = VK_COMPARE_OP_LESS,
                                    .maxLod = VK_LOD_CLAMP_NONE};
  return {.type = VK_DESCRIPTOR_TYPE_SAMPLER,
          .sampler = Create(vkCreateSampler, vkDestroySampler, info),
          .filter = filter,
          .compares = compares};
}

}  // namespace

Buffer::Buffer(const Words& contents, VkBufferUsageFlags more_uses) : word_count_(contents.size()) {
  buffer_ =
      Create(vkCreateBuffer, vkDestroyBuffer,
             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
              .size = word_count_ * sizeof(uint32_t),
              .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                       VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                       VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                       VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | more_uses});
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(Device(), *buffer_, &requirements);
  memory_ = Allocate(requirements,
                     VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  Check(vkBindBufferMemory(Device(), *buffer_, *memory_, 0));

  void* mapped = nullptr;
  Check(vkMapMemory(Device(), *memory_, 0, VK_WHOLE_SIZE, 0, &mapped));
  mapped_ = static_cast<uint32_t*>(mapped);
  Write(contents);
}

void Buffer::Write(const Words& contents) const {
  for (size_t i = 0; i < word_count_; ++i) mapped_[i] = contents[i].bits;
}

VkDeviceAddress Buffer::address() const {
  const VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                          .buffer = *buffer_};
  return vkGetBufferDeviceAddress(Device(), &info);
}

Words Buffer::Read() const { return Words(mapped_, mapped_ + word_count_); }

VkExtent3D TextureShape::SizeAt(uint32_t level) const {
  return {std::max(size.width >> level, 1U), std::max(size.height >> level, 1U),
          std::max(size.depth >> level, 1U)};
}

uint32_t TextureShape::WordsPerTexel() const {
  switch (format) {
    case VK_FORMAT_R32G32B32A32_SFLOAT:
    case VK_FORMAT_R32G32B32A32_SINT:
    case VK_FORMAT_R32G32B32A32_UINT: return 4;
    case VK_FORMAT_R32G32_SFLOAT:
    case VK_FORMAT_R16G16B16A16_SFLOAT: return 2;
    default: return 1;
  }
}

Texture::Texture(const TextureShape& shape) : shape_(shape), image_(CreateImage(shape)) {
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(Device(), *image_, &requirements);
  memory_ = Allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  Check(vkBindImageMemory(Device(), *image_, *memory_, 0));

  const VkImageSubresourceRange everything = {AspectOf(shape), 0, shape.levels, 0, shape.layers};
  view_ = Create(vkCreateImageView, vkDestroyImageView,
                 {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                  .image = *image_,
                  .viewType = shape.view,
                  .format = shape.format,
                  .subresourceRange = everything});
  const VkImageMemoryBarrier to_general = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .image = *image_,
                                           .subresourceRange = everything};
  Submit([&](VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                         &to_general);
  });
}

Texture::Texture(const TextureShape& shape, const Words& texels) : Texture(shape) {
  Write(0, texels);
}

VkBufferImageCopy Texture::WholeLevel(uint32_t level) const {
  return {.imageSubresource = {AspectOf(shape_), level, 0, shape_.layers},
          .imageExtent = shape_.SizeAt(level)};
}

void Texture::Write(uint32_t level, const Words& texels) const {
  if (texels.size() != WordCount(shape_, level)) throw std::logic_error("wrong number of texels");
  const Buffer staging(texels);
  const VkBufferImageCopy region = WholeLevel(level);
  Submit([&](VkCommandBuffer commands) {
    vkCmdCopyBufferToImage(commands, staging.handle(), *image_, VK_IMAGE_LAYOUT_GENERAL, 1,
                           &region);
  });
}

Words Texture::Read(uint32_t level) const {
  const Buffer staging(Words(WordCount(shape_, level), 0));
  const VkBufferImageCopy region = WholeLevel(level);
  Submit([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, *image_, VK_IMAGE_LAYOUT_GENERAL, staging.handle(), 1,
                           &region);
  });
  return staging.Read();
}

Binding Storage(const Buffer& buffer) {
  return {.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .buffer = buffer};
}

Binding Uniform(const Words& contents) {
  return {.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, .buffer = Buffer(contents)};
}

Binding Storage(const Texture& texture) {
  return {.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, .texture = texture};
}

Binding Sampled(const Texture& texture) {
  return {.type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, .texture = texture};
}

Binding Sampler(VkFilter filter) { return CreateSampler(filter, false); }

Binding ComparisonSampler() { return CreateSampler(VK_FILTER_NEAREST, true); }

}  // namespace umber::test
