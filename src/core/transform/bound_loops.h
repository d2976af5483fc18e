// Makes every loop finite. A driver may assume that a loop ends, and from an endless one could
// "prove" that a clamp is needless. Every target needs it for WGSL.
//
//                      %left = Var (about 2^64, in two words)
//   LoopGuarded   =>   Loop
//     While %c           While %c
//                        While any are left, and count down
//
// The loop's own test stays first, so that a writer of text can keep it in the loop's header.
// The count gives a loop a new exit, so an Unreachable in its function becomes a Return of zero.
// A loop that plainly ends only becomes raw, as all do with this guard off.
#ifndef UMBER_CORE_TRANSFORM_BOUND_LOOPS_H_
#define UMBER_CORE_TRANSFORM_BOUND_LOOPS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

Replacement BoundLoop(Rewriter& b, const Instruction& instruction);

inline constexpr Pass kBoundLoops = {
    .name = "BoundLoops",
    .triggers = {Op::kLoopGuarded},
    .also_sees = {Op::kWhile, Op::kUnreachable},
    .removes = {Op::kLoopGuarded},
    .rule = BoundLoop,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_BOUND_LOOPS_H_
