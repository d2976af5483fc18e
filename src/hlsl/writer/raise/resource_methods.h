// Turns accesses to buffer handles into what each kind of buffer offers. A
// structured or constant buffer is simply indexed.
//
//   %p = Access (BufferContents %bytes), %i
//   %x = Load %p                              =>   %x = BufferLoad %bytes, (Shl %i, 2u)
#ifndef UMBER_HLSL_WRITER_RAISE_RESOURCE_METHODS_H_
#define UMBER_HLSL_WRITER_RAISE_RESOURCE_METHODS_H_

#include "core/pass/pipeline.h"
#include "hlsl/writer/raise/interlocked.h"

namespace umber::hlsl::writer {

core::Replacement CallResourceMethod(core::Rewriter& b, const core::Instruction& instruction);

inline constexpr core::Pass kResourceMethods = {
    .name = "ResourceMethods",
    .triggers = {core::Op::kBufferContents, core::Op::kBufferCounter},
    .also_sees =
        kAtomicOps | core::Features{core::Op::kLoad, core::Op::kStore, core::Op::kArrayLength},
    .forbids = {core::Op::kDiscard, core::Trait::kSharedPointerParameter},
    .rule = CallResourceMethod,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_RESOURCE_METHODS_H_
