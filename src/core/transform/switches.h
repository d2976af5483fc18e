// The passes that take out of switches what some targets cannot have there.
#ifndef UMBER_CORE_TRANSFORM_SWITCHES_H_
#define UMBER_CORE_TRANSFORM_SWITCHES_H_

#include <cstdint>

#include "core/pass/pipeline.h"

namespace umber::core {

// What happens to a switch that has only a default. The loop runs once.
enum class LoneCase : uint8_t { kStays, kBecomesLoop };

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
void RewriteSwitches(PassContext& context, LoneCase lone_case);

inline constexpr Pass kSwitchContinues = {
    .name = "SwitchContinues",
    .triggers = {Op::kSwitch},
    .run = [](PassContext& context) { RewriteSwitches(context, LoneCase::kStays); },
};

// Makes one case of each run of cases that fall into one another, for a target that has no
// fallthrough. No code is copied.
//
//   Case 0                       Case 0, 1
//     ...a                         If (Equal %selector, 0)
//     Fallthrough         =>         ...a
//   Case 1                         EndIf
//     ...b                         ...b
void MergeFallthrough(PassContext& context);

inline constexpr Pass kMergeFallthrough = {
    .name = "MergeFallthrough",
    .triggers = {Op::kFallthrough},
    .removes = {Op::kFallthrough},
    .run = MergeFallthrough,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_SWITCHES_H_
