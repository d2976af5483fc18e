// Gives textures the types that WGSL needs for how they are used, and fits their operations to its
// functions. A texture that is compared becomes a depth texture. A storage texture gets its format,
// and only the access that the shader has need of. A combined texture gets a sampler of its own.
//
//   TextureSample %t, %s, coordinates: %uvw   =>   TextureSample %t, %s, coordinates: %uv,
//                                                    array_index: (Convert (Round %w))
#ifndef UMBER_WGSL_WRITER_RAISE_TEXTURES_H_
#define UMBER_WGSL_WRITER_RAISE_TEXTURES_H_

#include "core/pass/pipeline.h"
#include "wgsl/writer/raise/resources.h"

namespace umber::wgsl::writer {

void FitTextures(core::PassContext& context);

inline constexpr core::Pass kTextures = {
    .name = "Textures",
    .forbids = {core::Trait::kIndirectHandle},
    .run = FitTextures,
    .is_needed = BreaksWebGpuRules,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_TEXTURES_H_
