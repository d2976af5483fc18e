// FXC tries to unroll a loop that takes a gradient and may run a varying number of times, and fails
// if it cannot. So each loop that takes one, itself or through a call, is marked `[loop]`.
//
//   Loop                      Loop [prefer_branch]
//     %d = Dpdx %x       =>     %d = Dpdx %x
#ifndef UMBER_HLSL_WRITER_RAISE_FXC_LOOPS_H_
#define UMBER_HLSL_WRITER_RAISE_FXC_LOOPS_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

void KeepGradientLoopsForFxc(core::PassContext& context);

inline constexpr core::Pass kFxcLoops = {
    .name = "FxcLoops",
    .triggers = {core::Op::kLoop},
    .forbids = {core::Op::kLoopGuarded},
    .run = KeepGradientLoopsForFxc,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_FXC_LOOPS_H_
