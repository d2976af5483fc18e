// Buffers, textures and samplers. A copy refers to the same Vulkan object.
#ifndef UMBER_TEST_EXECUTION_HARNESS_RESOURCES_H_
#define UMBER_TEST_EXECUTION_HARNESS_RESOURCES_H_

#include <optional>
#include <vector>

#include "test/execution/harness/device.h"
#include "test/execution/harness/words.h"

namespace umber::test {

class Buffer {
 public:
  explicit Buffer(const Words& contents, VkBufferUsageFlags more_uses = 0);

  Words Read() const;
  void Write(const Words& contents) const;

  VkDeviceAddress address() const;
  VkBuffer handle() const { return *buffer_; }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  uint32_t* mapped_ = nullptr;
  size_t word_count_;
};

struct TextureShape {
  VkImageViewType view = VK_IMAGE_VIEW_TYPE_2D;
  // A texel must be a whole number of words.
  VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
  VkExtent3D size = {4, 4, 1};
  uint32_t layers = 1;  // Six for each cube.
  uint32_t levels = 1;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;

  VkExtent3D SizeAt(uint32_t level) const;
  uint32_t WordsPerTexel() const;
};

// Always in the general layout. Texels are in order of layer or depth, row, and column.
// A multisampled texture can only be drawn to, and read by a shader.
class Texture {
 public:
  explicit Texture(const TextureShape& shape);
  Texture(const TextureShape& shape, const Words& texels);

  void Write(uint32_t level, const Words& texels) const;
  Words Read(uint32_t level = 0) const;

  const TextureShape& shape() const { return shape_; }
  VkImageView view() const { return *view_; }
  // Samples cannot be copied, so OpenGL keeps its own texture of them here.
  Owned<uint32_t>& gl_samples() const { return *gl_samples_; }

 private:
  VkBufferImageCopy WholeLevel(uint32_t level) const;

  TextureShape shape_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
  std::shared_ptr<Owned<uint32_t>> gl_samples_ = std::make_shared<Owned<uint32_t>>();
};

// A resource, and how a shader sees it.
struct Binding {
  VkDescriptorType type;
  std::optional<Buffer> buffer;
  std::optional<Texture> texture;
  Owned<VkSampler> sampler;
  Owned<VkAccelerationStructureKHR> scene;
  uint32_t group = 0;                   // 0 or 1.
  std::vector<Texture> more_textures;   // They make it an array, which `texture` starts.
  VkFilter filter = VK_FILTER_NEAREST;  // This and the next describe the sampler.
  bool compares = false;

  uint32_t count() const { return 1 + static_cast<uint32_t>(more_textures.size()); }
};

Binding Storage(const Buffer& buffer);
Binding Uniform(const Words& contents);
Binding Storage(const Texture& texture);
Binding Sampled(const Texture& texture);
// Samplers repeat, so that a shader that fails to clamp its coordinates reads the far edge.
Binding Sampler(VkFilter filter);
// Gives 1 where the reference is less than the nearest texel.
Binding ComparisonSampler();

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_RESOURCES_H_
