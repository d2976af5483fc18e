// Takes `continue` out of switches, where FXC refuses it and some drivers miscompile it. It becomes
// a flag that is tested after the switch.
//
//                      %continues = Var false
//   Switch %x          Switch %x
//     Case 1i            Case 1i
//       Continue  =>       Store %continues, true
//                          Break
//   EndSwitch          EndSwitch
//                      If (Load %continues) { Continue }
#ifndef UMBER_CORE_TRANSFORM_REWRITE_SWITCHES_H_
#define UMBER_CORE_TRANSFORM_REWRITE_SWITCHES_H_

#include <cstdint>

#include "core/pass/pipeline.h"

namespace umber::core {

// What happens to a switch that has only a default. The loop runs once.
enum class LoneCase : uint8_t { kStays, kBecomesLoop };

void RewriteSwitches(PassContext& context, LoneCase lone_case);

inline constexpr Pass kSwitchContinues = {
    .name = "SwitchContinues",
    .triggers = {Op::kSwitch},
    .run = [](PassContext& context) { RewriteSwitches(context, LoneCase::kStays); },
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_REWRITE_SWITCHES_H_
