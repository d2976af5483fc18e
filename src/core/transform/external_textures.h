// Turns each external texture into two planes and a uniform buffer of parameters, whose layout
// docs/spirv.md gives. No target has external textures.
//
//   %t = Load @video
//   %c = TextureLoad %t, %xy   =>   %c = Call @external_load, %xy
//
// The first plane keeps the texture's binding. Unless the binding map says otherwise, the second
// plane and the parameters take the lowest numbers in its group that the module leaves free. A
// texture that is `combined` with a YCbCr sampler has no second plane.
#ifndef UMBER_CORE_TRANSFORM_EXTERNAL_TEXTURES_H_
#define UMBER_CORE_TRANSFORM_EXTERNAL_TEXTURES_H_

#include "core/pass/pipeline.h"

namespace umber::core {

void LowerExternalTextures(PassContext& context);

inline constexpr Pass kExternalTextures = {
    .name = "ExternalTextures",
    .forbids = {Op::kOverrideValue},
    .run = LowerExternalTextures,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_EXTERNAL_TEXTURES_H_
