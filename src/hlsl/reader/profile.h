// What `-T` names: a stage and a shader model.
#ifndef UMBER_HLSL_READER_PROFILE_H_
#define UMBER_HLSL_READER_PROFILE_H_

#include <algorithm>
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
  uint8_t minor = 0;  // Of shader model 6.
};

// Nothing, unless the text is like `ps_6_0`.
inline std::optional<Profile> ParseProfile(std::string_view text) {
  const std::string_view prefix = text.substr(0, text.find('_'));
  const std::string_view model = text.substr(prefix.size());
  const auto* stage = std::ranges::find(kProfileStages, prefix, &ProfileStage::prefix);
  if (stage == std::end(kProfileStages)) return std::nullopt;
  if (model == "_6_10") return Profile{stage->kind, 10};
  if (model.size() != 4 || model[1] < '4' || model[1] > '6' || model[2] != '_' || model[3] < '0' ||
      model[3] > '9')
    return std::nullopt;
  // DXC takes any model before 6.0 as 6.0.
  return Profile{stage->kind, static_cast<uint8_t>(model[1] == '6' ? model[3] - '0' : 0)};
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROFILE_H_
