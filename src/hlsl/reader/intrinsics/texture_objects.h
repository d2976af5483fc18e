// The class and shape of each of HLSL's textures.
#ifndef UMBER_HLSL_READER_INTRINSICS_TEXTURE_OBJECTS_H_
#define UMBER_HLSL_READER_INTRINSICS_TEXTURE_OBJECTS_H_

#include "core/type/type.h"
#include "hlsl/reader/program/objects.h"

namespace umber::hlsl::reader {

// It has no format. The object must be a texture.
constexpr core::TextureType DescribeTexture(Object object) {
  using enum core::TextureShape;
  // clang-format off
  constexpr core::TextureShape kShapes[] = {
      kBuffer, k1d, k1dArray, k2d, k2dArray, k3d, k2dMultisampled, k2dMultisampledArray, kCube,
      kCubeArray,
      kBuffer, k1d, k1dArray, k2d, k2dArray, k3d, k2dMultisampled, k2dMultisampledArray,  // RW
      kBuffer, k1d, k1dArray, k2d, k2dArray, k3d,  // RasterizerOrdered
      k1d, k1dArray, k2d, k2dArray, k3d, k2dMultisampled, k2dMultisampledArray, kCube,  // vk::
      kCubeArray,
      kSubpass, kSubpassMultisampled,
      k2d, k2dArray,  // Feedback
  };
  // clang-format on
  static_assert(std::size(kShapes) == Index(Object::kConstantBuffer) - Index(Object::kBuffer));

  core::TextureType texture = {.shape = kShapes[Index(object) - Index(Object::kBuffer)]};
  if (IsWritableTexture(object)) {
    texture.texture_class = core::TextureClass::kStorage;
    texture.access = core::Access::kReadWrite;
  } else if (InRange(object, Object::kSampledTexture1D, Object::kSampledTextureCubeArray)) {
    texture.texture_class = core::TextureClass::kCombined;
  }
  return texture;
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_TEXTURE_OBJECTS_H_
