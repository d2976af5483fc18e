// The passes for the operations that SPIR-V does not always have.
#ifndef UMBER_SPIRV_WRITER_RAISE_CONDITIONAL_POLYFILLS_H_
#define UMBER_SPIRV_WRITER_RAISE_CONDITIONAL_POLYFILLS_H_

#include "core/pass/pipeline.h"
#include "spirv/writer/common_names.h"

namespace umber::spirv::writer {

// Polyfills the operations that SPIR-V has only on some devices, or only for some operands.
//
//                                    %t = Saturate (%x - %a) / (%b - %a)
//   %y = Smoothstep %a, %b, %x  =>   %y = Smoothstep 0f, 1f, %t
Replacement PolyfillIfLacking(Rewriter& b, const Instruction& instruction);

inline constexpr core::Pass kConditionalPolyfills = {
    .name = "ConditionalPolyfills",
    .triggers = {Op::kDot4I8Packed, Op::kDot4U8Packed, Op::kSmoothstep, Op::kCopyLogical},
    .rule = PolyfillIfLacking,
};

// Writes what depends on the version of SPIR-V, and refuses subgroup operations before 1.3.
//
//   before 1.5   QuadBroadcast %x, %lane   =>   all four broadcasts, and a Select of one by %lane
//   from 1.6     IsHelper                  =>   BuiltinInput helper_invocation
Replacement FitVersion(Rewriter& b, const Instruction& instruction);

// Reports a version that has no subgroups.
void RequireSubgroups(Rewriter& b);

inline constexpr core::Pass kFitVersion = {
    .name = "FitVersion",
    .triggers = core::Features::With(core::ops::kSubgroup) | core::Features{Op::kIsHelper},
    .adds = {Op::kBuiltinInput},
    .rule = FitVersion,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_CONDITIONAL_POLYFILLS_H_
