// Writes in WGSL's terms the operations that it lacks, or has for fewer types than the IR.
//
//   %y = IsNan %x   =>   %y = Greater (And (Bitcast %x), 0x7fffffffu), 0x7f800000u
#ifndef UMBER_WGSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
#define UMBER_WGSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_

#include "core/pass/pipeline.h"
#include "wgsl/writer/dialect.h"

namespace umber::wgsl::writer {

Replacement PolyfillBuiltin(Rewriter& b, const Instruction& call);

inline constexpr core::Features kLackedBuiltins = {Op::kIsNan,
                                                   Op::kIsInf,
                                                   Op::kBarrier,
                                                   Op::kSubgroupAllEqual,
                                                   Op::kSubgroupCountBits,
                                                   Op::kSubgroupExclusiveCountBits};

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "BuiltinPolyfills",
    .triggers =
        kLackedBuiltins |
        core::Features::With(core::ops::kAtomic | core::ops::kSubgroup | core::ops::kDerivative) |
        core::Features{Op::kNegate, Op::kMatrixConvert, Op::kNormalize, Op::kReflect, Op::kRefract,
                       Op::kFaceForward},
    .also_sees = {Op::kExtract},
    .removes = kLackedBuiltins,
    .adds = {Op::kBuiltinInput},
    .rule = PolyfillBuiltin,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
