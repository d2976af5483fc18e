// Turns a draft into core IR, without its dead code. Each phi becomes a variable that is declared
// just before its construct, stored to on each edge, and loaded once. Its flags say where the paths
// join, so a target that has phis can make it one again.
//
//   If %c                          %v = Var [joins_at_end]
//     Edge                         If %c
//   Else                    =>       Store %v, %a
//     Edge                         Else
//   EndIf                            Store %v, %b
//   %x = Phi %a, %b                EndIf
//                                  %x = Load %v
#ifndef UMBER_CORE_OPTIMIZE_FINISH_H_
#define UMBER_CORE_OPTIMIZE_FINISH_H_

#include "core/optimize/draft.h"

namespace umber::core {

// `original` gives the function its name and its type.
Function Finish(const Draft& draft, const Function& original);

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_FINISH_H_
