// Clamps the depth that a fragment shader writes to the viewport's range, as WebGPU requires
// and Vulkan does not. The range is two floats among the push constants, after the shader's own.
//
//   Store @depth, %z   =>   %low = Load (Access @push_constants, 0u)
//                           %high = Load (Access @push_constants, 1u)
//                           Store @depth, (Clamp %z, %low, %high)
#ifndef UMBER_SPIRV_WRITER_RAISE_CLAMP_DEPTH_H_
#define UMBER_SPIRV_WRITER_RAISE_CLAMP_DEPTH_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void ClampDepth(core::PassContext& context);

inline constexpr core::Pass kClampDepth = {
    .name = "ClampDepth",
    .forbids = {core::Op::kOverrideValue},
    .adds = {core::Trait::kPartArgument},
    .run = ClampDepth,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_CLAMP_DEPTH_H_
