// Decodes the vertex format `snorm10-10-10-2`, which Direct3D lacks. Such an input is fetched as
// four unsigned fields, whose signs the shader extends.
//
//   %n: vec3<f32> = Param   =>   %bits: vec4<u32> = Param
//                                %signed = Shr (Bitcast (Shl %bits, (22, 22, 22, 30))), (the same)
//                                %n = (Max (Convert %signed) / (511, 511, 511, 1), -1).xyz
#ifndef UMBER_HLSL_WRITER_RAISE_SNORM10_INPUTS_H_
#define UMBER_HLSL_WRITER_RAISE_SNORM10_INPUTS_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

void DecodeSnorm10Inputs(core::PassContext& context);

inline constexpr core::Pass kSnorm10Inputs = {
    .name = "Snorm10Inputs",
    .run = DecodeSnorm10Inputs,
    .is_enabled =
        [](const core::PassContext& context) {
          return !context.options.hlsl.snorm10_locations.empty();
        },
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_SNORM10_INPUTS_H_
