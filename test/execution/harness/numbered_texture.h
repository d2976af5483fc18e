// Textures whose texels say where they are.
#ifndef UMBER_TEST_EXECUTION_HARNESS_NUMBERED_TEXTURE_H_
#define UMBER_TEST_EXECUTION_HARNESS_NUMBERED_TEXTURE_H_

#include "test/execution/harness/resources.h"

namespace umber::test {

// A texel's number has a decimal digit for each of channel, level, layer or depth, row and column:
// 21034 is the blue of column 4, row 3, at level 1. A depth texel holds its number over 10,000.
// The format has 32 bits for each channel.
Texture NumberedTexture(const TextureShape& shape);

// The four channels of the texel whose red is `red`.
template <typename Number>
Words Texel(Number red) {
  return {red, red + 10000, red + 20000, red + 30000};
}

inline constexpr TextureShape k1d = {.view = VK_IMAGE_VIEW_TYPE_1D, .size = {8, 1, 1}};
inline constexpr TextureShape k2d = {.size = {8, 4, 1}, .levels = 3};
inline constexpr TextureShape k2dArray = {
    .view = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .size = {8, 4, 1}, .layers = 5, .levels = 3};
inline constexpr TextureShape k3d = {.view = VK_IMAGE_VIEW_TYPE_3D, .size = {8, 4, 2}, .levels = 3};
inline constexpr TextureShape kCube = {
    .view = VK_IMAGE_VIEW_TYPE_CUBE, .size = {8, 8, 1}, .layers = 6, .levels = 3};
inline constexpr TextureShape kCubeArray = {
    .view = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, .size = {8, 8, 1}, .layers = 12, .levels = 3};

constexpr TextureShape WithFormat(TextureShape shape, VkFormat format) {
  shape.format = format;
  return shape;
}

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_NUMBERED_TEXTURE_H_
