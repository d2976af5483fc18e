// The passes that make valid control flow look so to WGSL's analyses of behavior and uniformity.
#ifndef UMBER_WGSL_WRITER_RAISE_CONTROL_FLOW_H_
#define UMBER_WGSL_WRITER_RAISE_CONTROL_FLOW_H_

#include "core/pass/pipeline.h"
#include "wgsl/writer/dialect.h"

namespace umber::wgsl::writer {

// WGSL judges control flow by its shape alone. It refuses a loop that nothing leaves, and a
// function whose end looks reachable and has no value. This pass gives each what it lacks.
//
//   Loop                Loop
//     ...          =>     While true
//   EndLoop               ...
//   Unreachable         EndLoop
//                       Return 0f
void CloseFlow(core::PassContext& context);

inline constexpr core::Pass kCloseFlow = {
    .name = "CloseFlow",
    .forbids = {Op::kFallthrough},
    .run = CloseFlow,
};

// WGSL takes no plain read of workgroup memory to be uniform, so no barrier may depend on one. This
// pass marks as uniform each read of a fixed place that follows a barrier with no control flow
// between them. Such a read waits as a barrier does, so the pass is only for a shader that needs
// it.
//
//   WorkgroupBarrier             WorkgroupBarrier
//   %n = Load @count      =>     %n = WorkgroupUniformLoad @count
void MakeLoadsUniform(core::PassContext& context);

inline constexpr core::Pass kUniformLoads = {
    .name = "UniformLoads",
    .triggers = {Op::kWorkgroupBarrier},
    .adds = {Op::kWorkgroupUniformLoad},
    .run = MakeLoadsUniform,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_CONTROL_FLOW_H_
