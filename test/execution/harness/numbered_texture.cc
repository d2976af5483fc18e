#include "test/execution/harness/numbered_texture.h"

namespace umber::test {
namespace {

Word Encode(VkFormat format, uint32_t number) {
  switch (format) {
    case VK_FORMAT_D32_SFLOAT: return number / 1e4;
    case VK_FORMAT_R32G32B32A32_SFLOAT: return static_cast<double>(number);
    default: return number;
  }
}

}  // namespace

Texture NumberedTexture(const TextureShape& shape) {
  Texture texture(shape);
  for (uint32_t level = 0; level < shape.levels; ++level) {
    const VkExtent3D size = shape.SizeAt(level);
    const uint32_t area = size.width * size.height;
    Words texels;
    for (uint32_t i = 0; i < area * size.depth * shape.layers; ++i) {
      const uint32_t red =
          1000 * level + 100 * (i / area) + 10 * (i % area / size.width) + i % size.width;
      for (uint32_t channel = 0; channel < shape.WordsPerTexel(); ++channel) {
        texels.push_back(Encode(shape.format, red + 10000 * channel));
      }
    }
    texture.Write(level, texels);
  }
  return texture;
}

}  // namespace umber::test
