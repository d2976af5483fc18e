// Unless the target demotes, HLSL's `discard` ends the invocation, as it does with DXC.
//
//   Discard   =>   Kill
#ifndef UMBER_SPIRV_WRITER_RAISE_KILL_ON_DISCARD_H_
#define UMBER_SPIRV_WRITER_RAISE_KILL_ON_DISCARD_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

core::Replacement KillOnDiscard(core::Rewriter& b, const core::Instruction& discard);

inline constexpr core::Pass kKillOnDiscard = {
    .name = "KillOnDiscard",
    .triggers = {core::Op::kDiscard},
    .rule = KillOnDiscard,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_KILL_ON_DISCARD_H_
