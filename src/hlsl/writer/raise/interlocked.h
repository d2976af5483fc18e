// Writes atomics as HLSL's interlocked operations, which have no plain load, store or subtraction.
// The pass does it for workgroup memory and texels, and earlier ones for buffers.
//
//   %x = AtomicLoad @count   =>   %x = InterlockedOr @count, 0u
#ifndef UMBER_HLSL_WRITER_RAISE_INTERLOCKED_H_
#define UMBER_HLSL_WRITER_RAISE_INTERLOCKED_H_

#include <initializer_list>

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

inline constexpr core::Features kAtomicOps = core::Features::With(core::ops::kAtomic);

// `place` holds the operands that stand for the pointer.
core::Value AddInterlocked(core::Builder& b, const core::Instruction& atomic,
                           std::initializer_list<core::Value> place);

core::Replacement LowerWorkgroupAtomic(core::Rewriter& b, const core::Instruction& atomic);

inline constexpr core::Pass kWorkgroupAtomics = {
    .name = "WorkgroupAtomics",
    .triggers = kAtomicOps,
    .forbids = {core::Op::kDiscard, core::Trait::kStorageStore},
    .removes = kAtomicOps,
    .rule = LowerWorkgroupAtomic,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_INTERLOCKED_H_
