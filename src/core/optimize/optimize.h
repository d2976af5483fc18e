// The optimizer. It inlines calls, unrolls the loops that ask for it, turns variables into values,
// simplifies, shares common subexpressions and removes dead code. docs/optimizer.md explains how.
//
//   %v = Var 2f
//   Call @scale, %v, %x     =>     %y = Mul %x, 2f
//   %y = Load %v
#ifndef UMBER_CORE_OPTIMIZE_OPTIMIZE_H_
#define UMBER_CORE_OPTIMIZE_OPTIMIZE_H_

#include "core/pass/pipeline.h"

namespace umber::core {

void Optimize(PassContext& context);

inline constexpr Pass kOptimize = {
    .name = "Optimize",
    .forbids = {Op::kOverrideValue, Trait::kIndirectHandle},
    .adds = {Op::kInsert, Op::kShuffle, Op::kIndexGuarded, Op::kAccessGuarded, Op::kCopyLogical,
             Trait::kCompositeIndex, Trait::kAggregateBufferCopy, Trait::kPaddedStorageStore,
             Trait::kPartArgument},
    .run = Optimize,
};

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_OPTIMIZE_H_
