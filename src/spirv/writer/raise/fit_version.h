// Writes what depends on the version of SPIR-V, and refuses subgroup operations before 1.3.
//
//   before 1.5   QuadBroadcast %x, %lane   =>   all four broadcasts, and a Select of one by %lane
//   from 1.6     IsHelper                  =>   BuiltinInput helper_invocation
#ifndef UMBER_SPIRV_WRITER_RAISE_FIT_VERSION_H_
#define UMBER_SPIRV_WRITER_RAISE_FIT_VERSION_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

core::Replacement FitVersion(core::Rewriter& b, const core::Instruction& instruction);

// Reports a version that has no subgroups.
void RequireSubgroups(core::Rewriter& b);

inline constexpr core::Pass kFitVersion = {
    .name = "FitVersion",
    .triggers = core::Features::With(core::ops::kSubgroup) | core::Features{core::Op::kIsHelper},
    .adds = {core::Op::kBuiltinInput},
    .rule = FitVersion,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_FIT_VERSION_H_
