// Clamps the depth that a fragment shader writes to the viewport's range, as WebGPU requires
// and Vulkan does not. The range is two floats among the embedder's constants.
//
//   Store @depth, %z   =>   %low = Bitcast (Load (Access @constants, 2u))
//                           %high = Bitcast (Load (Access @constants, 3u))
//                           Store @depth, (Clamp %z, %low, %high)
#ifndef UMBER_SPIRV_WRITER_RAISE_CLAMP_DEPTH_H_
#define UMBER_SPIRV_WRITER_RAISE_CLAMP_DEPTH_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void ClampStoredDepth(core::PassContext& context);

inline constexpr core::Pass kClampDepth = {
    .name = "ClampDepth",
    .forbids = {core::Op::kOverrideValue},
    .run = ClampStoredDepth,
    .is_enabled =
        [](const core::PassContext& context) {
          return context.options.constants || context.options.spirv.depth_range_offset;
        },
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_CLAMP_DEPTH_H_
