// What a shader can need beyond its version of GLSL.
#ifndef UMBER_GLSL_WRITER_EXTENSIONS_H_
#define UMBER_GLSL_WRITER_EXTENSIONS_H_

#include <cstdint>
#include <iterator>
#include <string_view>

#include "base/id.h"

namespace umber::glsl::writer {

enum class Extension : uint8_t {
  kNone,
  kClipDistance,
  kCubeArray,
  kDrawParameters,
  kDualSource,
  kGpuShader5,
  kImageAtomic,
  kImageLoadFormatted,
  kLinearInterpolation,
  kMultisampledArray,
  kPrimitiveIndex,
  kSampleInterpolation,
  kSampleVariables,
  kShadowLod,
  kSubgroupArithmetic,
  kSubgroupBallot,
  kSubgroupBasic,
  kSubgroupQuad,
  kSubgroupShuffle,
  kSubgroupShuffleRelative,
  kSubgroupVote,
  kTextureBuffer,
  kVertexLayer,
};

struct ExtensionNames {
  std::string_view es;            // Empty if GLSL ES has no such extension.
  std::string_view desktop = {};  // Empty if GLSL 4.5 needs none.
};

constexpr ExtensionNames InBoth(std::string_view name) { return {name, name}; }

// Indexed by Extension.
inline constexpr ExtensionNames kExtensionNames[] = {
    {},
    {"GL_EXT_clip_cull_distance"},
    {"GL_EXT_texture_cube_map_array"},
    {{}, "GL_ARB_shader_draw_parameters"},
    {"GL_EXT_blend_func_extended"},
    {"GL_EXT_gpu_shader5"},
    {"GL_OES_shader_image_atomic"},
    {{}, "GL_EXT_shader_image_load_formatted"},
    {"GL_NV_shader_noperspective_interpolation"},
    {"GL_OES_texture_storage_multisample_2d_array"},
    {"GL_EXT_geometry_shader"},
    {"GL_OES_shader_multisample_interpolation"},
    {"GL_OES_sample_variables"},
    InBoth("GL_EXT_texture_shadow_lod"),
    InBoth("GL_KHR_shader_subgroup_arithmetic"),
    InBoth("GL_KHR_shader_subgroup_ballot"),
    InBoth("GL_KHR_shader_subgroup_basic"),
    InBoth("GL_KHR_shader_subgroup_quad"),
    InBoth("GL_KHR_shader_subgroup_shuffle"),
    InBoth("GL_KHR_shader_subgroup_shuffle_relative"),
    InBoth("GL_KHR_shader_subgroup_vote"),
    {"GL_EXT_texture_buffer"},
    {{}, "GL_ARB_shader_viewport_layer_array"},
};
static_assert(std::size(kExtensionNames) == Index(Extension::kVertexLayer) + 1);

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_EXTENSIONS_H_
