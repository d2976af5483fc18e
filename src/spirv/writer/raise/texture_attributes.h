// In HLSL a format, or being combined with a sampler, belongs to a variable. In SPIR-V it belongs
// to a type, so this changes the types of such textures once each use names its variable.
//
//   global @t: texture<sampled, 2d, f32> combined       global @t: texture<combined, 2d, f32>
//   TextureSample texture: %t, sampler: %s, ...    =>   TextureSample texture: %t, ...
#ifndef UMBER_SPIRV_WRITER_RAISE_TEXTURE_ATTRIBUTES_H_
#define UMBER_SPIRV_WRITER_RAISE_TEXTURE_ATTRIBUTES_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void ApplyTextureAttributes(core::PassContext& context);

inline constexpr core::Pass kTextureAttributes = {
    .name = "TextureAttributes",
    .triggers = core::Features::With(core::ops::kTexture),
    .forbids = {core::Trait::kIndirectHandle},
    .run = ApplyTextureAttributes,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_TEXTURE_ATTRIBUTES_H_
