// What `-T` names: a stage and a shader model.
#ifndef UMBER_HLSL_READER_PROFILE_H_
#define UMBER_HLSL_READER_PROFILE_H_

#include <cstdint>
#include <optional>
#include <string_view>

namespace umber::hlsl::reader {

// Numbered as `__SHADER_TARGET_STAGE` numbers them.
enum class ShaderKind : uint8_t {
  kPixel,
  kVertex,
  kGeometry,
  kHull,
  kDomain,
  kCompute,
  kLibrary,
  kRayGeneration,
  kIntersection,
  kAnyHit,
  kClosestHit,
  kMiss,
  kCallable,
  kMesh,
  kAmplification,
  kNode,
};

struct ProfileStage {
  std::string_view prefix;
  std::string_view macro;  // What follows `__SHADER_STAGE_`.
  ShaderKind kind;
};

inline constexpr ProfileStage kProfileStages[] = {
    {"ps", "PIXEL", ShaderKind::kPixel},
    {"vs", "VERTEX", ShaderKind::kVertex},
    {"gs", "GEOMETRY", ShaderKind::kGeometry},
    {"hs", "HULL", ShaderKind::kHull},
    {"ds", "DOMAIN", ShaderKind::kDomain},
    {"cs", "COMPUTE", ShaderKind::kCompute},
    {"lib", "LIBRARY", ShaderKind::kLibrary},
    {"ms", "MESH", ShaderKind::kMesh},
    {"as", "AMPLIFICATION", ShaderKind::kAmplification},
};

struct Profile {
  ShaderKind kind = ShaderKind::kLibrary;
  uint8_t major = 6;
  uint8_t minor = 0;

  constexpr bool AtLeast(uint32_t model_major, uint32_t model_minor) const {
    return major != model_major ? major > model_major : minor >= model_minor;
  }
};

// Nothing, unless the text is like `ps_6_0`.
std::optional<Profile> ParseProfile(std::string_view text);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROFILE_H_
