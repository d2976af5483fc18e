// FXC refuses `continue` in a switch, and miscompiles a switch that has only a default. The first
// becomes a flag that is tested after the switch, and the second a loop that runs once.
//
//                      %continues = Var false
//   Switch %x          Switch %x
//     Case 1i            Case 1i
//       Continue  =>       Store %continues, true
//                          Break
//   EndSwitch          EndSwitch
//                      If (Load %continues) { Continue }
#ifndef UMBER_HLSL_WRITER_RAISE_FXC_SWITCHES_H_
#define UMBER_HLSL_WRITER_RAISE_FXC_SWITCHES_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

void RewriteSwitchesForFxc(core::PassContext& context);

inline constexpr core::Pass kFxcSwitches = {
    .name = "FxcSwitches",
    .triggers = {core::Op::kSwitch},
    .forbids = {core::Op::kLoopGuarded},
    .run = RewriteSwitchesForFxc,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_FXC_SWITCHES_H_
