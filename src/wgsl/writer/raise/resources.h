// The passes that hold HLSL's resources to WebGPU's rules.
#ifndef UMBER_WGSL_WRITER_RAISE_RESOURCES_H_
#define UMBER_WGSL_WRITER_RAISE_RESOURCES_H_

#include "core/pass/pipeline.h"

namespace umber::wgsl::writer {

inline bool BreaksWebGpuRules(const core::Module& module) {
  return !module.original().follows_webgpu_rules;
}

// Refuses the kinds that WGSL lacks.
void CheckResources(core::PassContext& context);

// Makes sure that no two have one binding. The sampler of a combined pair always moves, and any
// other resource only on request.
void SeparateBindings(core::PassContext& context);

inline constexpr core::Pass kCheckResources = {
    .name = "CheckResources", .run = CheckResources, .is_needed = BreaksWebGpuRules};
inline constexpr core::Pass kSeparateBindings = {
    .name = "SeparateBindings", .run = SeparateBindings, .is_needed = BreaksWebGpuRules};

// Gives textures the types that WGSL needs for how they are used, and fits their operations to its
// functions. A texture that is compared becomes a depth texture. A storage texture gets its format,
// and only the access that the shader has need of. A combined texture gets a sampler of its own.
//
//   TextureSample %t, %s, coordinates: %uvw   =>   TextureSample %t, %s, coordinates: %uv,
//                                                    array_index: (Convert (Round %w))
void FitTextures(core::PassContext& context);

inline constexpr core::Pass kTextures = {
    .name = "Textures",
    .forbids = {core::Trait::kIndirectHandle},
    .run = FitTextures,
    .is_needed = BreaksWebGpuRules,
};

// In Direct3D, a read outside a texture or a buffer gives zero and a write does nothing, and
// shaders rely on that. WebGPU may use any element in its place, so this adds the tests.
//
//   Store (Access @b, %i), %v   =>   If (Less %i, (ArrayLength @b)); Store ...; EndIf
void ZeroOutOfRange(core::PassContext& context);

inline constexpr core::Pass kZeroOutOfRange = {
    .name = "ZeroOutOfRange",
    .adds = {core::Trait::kIndirectHandle},
    .run = ZeroOutOfRange,
    .is_needed = BreaksWebGpuRules,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_RESOURCES_H_
