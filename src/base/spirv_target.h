// What the options say of the SPIR-V target, where a reader and the writer must agree.
#ifndef UMBER_BASE_SPIRV_TARGET_H_
#define UMBER_BASE_SPIRV_TARGET_H_

#include <string_view>

#include "umber/options.h"

namespace umber {

// Whether the options ask for the extension, rather than merely allow it.
inline bool NamesExtension(const SpirvOptions& options, std::string_view name) {
  for (const std::string& named : options.extensions) {
    if (named == name || (named == "KHR" && name.starts_with("SPV_KHR_"))) return true;
  }
  return false;
}

inline bool AllowsExtension(const SpirvOptions& options, std::string_view name) {
  return options.extensions.empty() || NamesExtension(options, name);
}

inline bool UsesNvidiaMeshShaders(const SpirvOptions& options) {
  return options.extensions.empty() ? options.version < SpirvVersion::k1_4
                                    : !NamesExtension(options, "SPV_EXT_mesh_shader");
}

inline bool UsesNvidiaRayTracing(const SpirvOptions& options) {
  return NamesExtension(options, "SPV_NV_ray_tracing");
}

}  // namespace umber

#endif  // UMBER_BASE_SPIRV_TARGET_H_
