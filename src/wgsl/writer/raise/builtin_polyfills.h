// Writes in WGSL's terms the operations that it lacks, or has for fewer types than the IR.
//
//   %y = IsNan %x   =>   %y = Greater (And (Bitcast %x), 0x7fffffffu), 0x7f800000u
#ifndef UMBER_WGSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
#define UMBER_WGSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_

#include "core/pass/pipeline.h"

namespace umber::wgsl::writer {

core::Replacement PolyfillBuiltin(core::Rewriter& b, const core::Instruction& call);

inline constexpr core::Features kLackedBuiltins = {core::Op::kIsNan,
                                                   core::Op::kIsInf,
                                                   core::Op::kBarrier,
                                                   core::Op::kSubgroupAllEqual,
                                                   core::Op::kSubgroupCountBits,
                                                   core::Op::kSubgroupExclusiveCountBits};

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "BuiltinPolyfills",
    .triggers =
        kLackedBuiltins |
        core::Features::With(core::ops::kAtomic | core::ops::kSubgroup | core::ops::kDerivative) |
        core::Features{core::Op::kNegate, core::Op::kMatrixConvert, core::Op::kNormalize,
                       core::Op::kReflect, core::Op::kRefract, core::Op::kFaceForward},
    .also_sees = {core::Op::kExtract},
    .removes = kLackedBuiltins,
    .adds = {core::Op::kBuiltinInput},
    .rule = PolyfillBuiltin,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
