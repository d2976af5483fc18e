// Marks the textures whose descriptors hold an immutable sampler. MapBindings then lets a sampler
// have the same slot, and ExternalTextures reads such a texture through its own sampler.
//
//   global @photo group 0 binding 3   =>   global @photo group 0 binding 3 combined
#ifndef UMBER_SPIRV_WRITER_RAISE_STATIC_SAMPLERS_H_
#define UMBER_SPIRV_WRITER_RAISE_STATIC_SAMPLERS_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void MarkStaticSamplers(core::PassContext& context);

inline constexpr core::Pass kStaticSamplers = {
    .name = "StaticSamplers",
    .run = MarkStaticSamplers,
    .is_enabled =
        [](const core::PassContext& context) {
          return !context.options.spirv.static_sampler_textures.empty();
        },
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_STATIC_SAMPLERS_H_
