// Describes a module to SPIRV-Tools.
#ifndef UMBER_SPIRV_TOOLS_ENVIRONMENT_H_
#define UMBER_SPIRV_TOOLS_ENVIRONMENT_H_

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "spirv/tools/spirv_tools.h"

namespace umber::spirv::tools {

// By SPIR-V's minor version.
inline constexpr spv_target_env kEnvironments[] = {
    SPV_ENV_VULKAN_1_0,           SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1,
    SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3,
};

inline std::vector<uint32_t> ToWords(std::string_view bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  return words;
}

inline size_t MinorVersion(const std::vector<uint32_t>& words) {
  return words.size() < 2 ? 0 : words[1] >> 8 & 0xFF;
}

inline spv_target_env Environment(const std::vector<uint32_t>& words, SpirvRules rules = {}) {
  if (rules.universal) return SPV_ENV_UNIVERSAL_1_5;
  return kEnvironments[std::min(MinorVersion(words), std::size(kEnvironments) - 1)];
}

}  // namespace umber::spirv::tools

#endif  // UMBER_SPIRV_TOOLS_ENVIRONMENT_H_
