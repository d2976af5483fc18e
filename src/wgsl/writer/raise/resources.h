// Holds HLSL's resources to WebGPU's rules: it refuses the kinds that WGSL lacks, and makes sure
// that no two have one binding.
#ifndef UMBER_WGSL_WRITER_RAISE_RESOURCES_H_
#define UMBER_WGSL_WRITER_RAISE_RESOURCES_H_

#include "core/pass/pipeline.h"

namespace umber::wgsl::writer {

inline bool BreaksWebGpuRules(const core::Module& module) {
  return !module.original().follows_webgpu_rules;
}

void CheckResources(core::PassContext& context);
// The sampler of a combined pair always moves. Any other resource moves only on request.
void SeparateBindings(core::PassContext& context);

inline constexpr core::Pass kCheckResources = {
    .name = "CheckResources", .run = CheckResources, .is_needed = BreaksWebGpuRules};
inline constexpr core::Pass kSeparateBindings = {
    .name = "SeparateBindings", .run = SeparateBindings, .is_needed = BreaksWebGpuRules};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_RESOURCES_H_
