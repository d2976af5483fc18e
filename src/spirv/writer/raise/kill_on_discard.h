// Unless the target demotes, HLSL's `discard` ends the invocation, as it does with DXC. But if a
// derivative may follow, its neighbours need it to run on, so it is left for DemoteToHelper.
//
//   Discard   =>   Kill
#ifndef UMBER_SPIRV_WRITER_RAISE_KILL_ON_DISCARD_H_
#define UMBER_SPIRV_WRITER_RAISE_KILL_ON_DISCARD_H_

#include "core/ir/pipeline.h"

namespace umber::spirv {

void KillOnDiscard(core::PassContext& context);

inline constexpr core::Pass kKillOnDiscard = {
    .name = "KillOnDiscard",
    .triggers = {core::Op::kDiscard},
    .run = KillOnDiscard,
};

}  // namespace umber::spirv

#endif  // UMBER_SPIRV_WRITER_RAISE_KILL_ON_DISCARD_H_
