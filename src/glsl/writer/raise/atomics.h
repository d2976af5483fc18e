// Writes the atomic operations that GLSL lacks in terms of those that it has, whose operands must
// have the type of the memory.
//
//   %x = AtomicLoad %p      =>   %x = AtomicOr %p, 0u
//   %x = AtomicSub %p, %n   =>   %x = AtomicAdd %p, (Sub 0u, %n)
#ifndef UMBER_GLSL_WRITER_RAISE_ATOMICS_H_
#define UMBER_GLSL_WRITER_RAISE_ATOMICS_H_

#include "core/pass/pipeline.h"

namespace umber::glsl::writer {

core::Replacement LowerAtomic(core::Rewriter& b, const core::Instruction& atomic);

inline constexpr core::Pass kAtomics = {
    .name = "GlslAtomics",
    .triggers = core::Features::With(core::ops::kAtomic),
    .forbids = {core::Op::kDiscard},
    .removes = {core::Op::kAtomicLoad, core::Op::kAtomicStore, core::Op::kAtomicSub,
                core::Op::kAtomicCompareExchange},
    .rule = LowerAtomic,
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RAISE_ATOMICS_H_
