// Chooses how `discard` keeps an invocation running for its neighbours' derivatives. Where the
// target has a demote of its own, Discard becomes Demote. One that may end the invocation, as
// HLSL's does with DXC, becomes Kill. Otherwise (FXC, and SPIR-V before 1.6) a flag stops every
// write that others could see, and the invocation is killed as its entry point returns.
//
//   Discard                  Store @alive, false
//   Store @buffer, %x   =>   If (Load @alive) { Store @buffer, %x }
//   Return                   If (Not (Load @alive)) { Kill }
//                            Return
//
// It must see stores and atomics while they are still core operations, so the passes that hide them
// forbid Discard.
#ifndef UMBER_CORE_TRANSFORM_DEMOTE_TO_HELPER_H_
#define UMBER_CORE_TRANSFORM_DEMOTE_TO_HELPER_H_

#include "core/pass/pipeline.h"

namespace umber::core {

void LowerDiscard(PassContext& context);

inline constexpr Pass kDemoteToHelper = {
    .name = "DemoteToHelper",
    .triggers = {Op::kDiscard},
    .removes = {Op::kDiscard},
    .run = LowerDiscard,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_DEMOTE_TO_HELPER_H_
