// WGSL takes no plain read of workgroup memory to be uniform, so no barrier may depend on one. This
// pass marks as uniform each read of a fixed place that follows a barrier with no control flow
// between them. Such a read waits as a barrier does, so the pass is only for a shader that needs
// it.
//
//   WorkgroupBarrier             WorkgroupBarrier
//   %n = Load @count      =>     %n = WorkgroupUniformLoad @count
#ifndef UMBER_WGSL_WRITER_RAISE_UNIFORM_LOADS_H_
#define UMBER_WGSL_WRITER_RAISE_UNIFORM_LOADS_H_

#include "core/pass/pipeline.h"

namespace umber::wgsl::writer {

void MakeLoadsUniform(core::PassContext& context);

inline constexpr core::Pass kUniformLoads = {
    .name = "UniformLoads",
    .triggers = {core::Op::kWorkgroupBarrier},
    .adds = {core::Op::kWorkgroupUniformLoad},
    .run = MakeLoadsUniform,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_UNIFORM_LOADS_H_
