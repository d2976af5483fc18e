// When a fragment shader runs for each sample, Vulkan gives it the sample's position. An input that
// asks for the pixel's centre is moved there.
//
//                                %sample = Load @position
//   %p = Load @position   =>     %step = (Floor %sample.xy + 0.5) - %sample.xy
//                                %p = the centre, and %sample.zw + derivatives * %step
#ifndef UMBER_SPIRV_WRITER_RAISE_CENTER_POSITION_H_
#define UMBER_SPIRV_WRITER_RAISE_CENTER_POSITION_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void CenterPosition(core::PassContext& context);
bool ReadsCenterAtSampleRate(const core::Module& module);

// The input is loaded where the entry point starts, so every invocation takes the derivatives.
inline constexpr core::Pass kCenterPosition = {
    .name = "CenterPosition",
    .run = CenterPosition,
    .is_needed = ReadsCenterAtSampleRate,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_CENTER_POSITION_H_
