// The class and shape of each of HLSL's textures.
#ifndef UMBER_HLSL_READER_INTRINSICS_TEXTURE_OBJECTS_H_
#define UMBER_HLSL_READER_INTRINSICS_TEXTURE_OBJECTS_H_

#include <string_view>
#include <utility>

#include "core/type/type.h"
#include "hlsl/reader/program/objects.h"

namespace umber::hlsl::reader {

// A texture's name ends in its shape.
constexpr core::TextureShape ShapeOfName(std::string_view name) {
  using enum core::TextureShape;
  constexpr std::pair<std::string_view, core::TextureShape> kEndings[] = {
      {"1D", k1d},
      {"1DArray", k1dArray},
      {"2D", k2d},
      {"2DArray", k2dArray},
      {"3D", k3d},
      {"2DMS", k2dMultisampled},
      {"2DMSArray", k2dMultisampledArray},
      {"Cube", kCube},
      {"CubeArray", kCubeArray},
      {"Input", kSubpass},
      {"InputMS", kSubpassMultisampled}};
  for (const auto& [ending, shape] : kEndings) {
    if (name.ends_with(ending)) return shape;
  }
  return kBuffer;
}

inline constexpr core::TextureShape kShapeOfObject[] = {
#define UMBER_ROW(enumerator, name, parameters, family, access) ShapeOfName(#enumerator),
    UMBER_HLSL_OBJECTS(UMBER_ROW)
#undef UMBER_ROW
};

// It has no format. The object must be a texture.
constexpr core::TextureType DescribeTexture(Object object) {
  core::TextureType texture = {.shape = kShapeOfObject[Index(object)]};
  if (IsWritableTexture(object)) {
    texture.texture_class = core::TextureClass::kStorage;
    texture.access = core::Access::kReadWrite;
  } else if (FamilyOf(object) == ObjectFamily::kCombinedTexture) {
    texture.texture_class = core::TextureClass::kCombined;
  }
  return texture;
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_TEXTURE_OBJECTS_H_
