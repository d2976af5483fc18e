// Workarounds that change control flow. Each wraps code in a loop that runs once, so that a Break
// can stand for the jump that the driver must not see.
#ifndef UMBER_CORE_WORKAROUNDS_CONTROL_FLOW_H_
#define UMBER_CORE_WORKAROUNDS_CONTROL_FLOW_H_

#include "core/pass/pass_context.h"

namespace umber::core {

//   Switch %s          Loop
//   Case 1u, 2u          If (%s == 1u || %s == 2u)
//     ...         =>       ...
//                          Break
void WriteSwitchesAsIfs(PassContext& context);

//                      %result = Var
//   If %c              Loop
//     Return %x   =>     If %c
//                          Store %result, %x
//                          Break
void MergeReturns(PassContext& context);

}  // namespace umber::core

#endif  // UMBER_CORE_WORKAROUNDS_CONTROL_FLOW_H_
