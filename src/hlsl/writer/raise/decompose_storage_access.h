// Turns each access to a storage variable into a method of a ByteAddressBuffer, since an HLSL
// struct cannot have every layout. A buffer that is reached through a handle keeps its type.
//
//   %p = Access @particles, %i, 1u        %at = Add (Mul %i, 32u), 16u
//   Store %p, %velocity              =>   BufferStore @particles, %at, %velocity
//
// A dynamic offset, if the buffer has one, is added to each address. The Access stays behind with
// no use, and is not printed.
#ifndef UMBER_HLSL_WRITER_RAISE_DECOMPOSE_STORAGE_ACCESS_H_
#define UMBER_HLSL_WRITER_RAISE_DECOMPOSE_STORAGE_ACCESS_H_

#include "core/pass/pipeline.h"
#include "core/transform/byte_address.h"
#include "hlsl/writer/raise/interlocked.h"

namespace umber::hlsl::writer {

core::Replacement DecomposeStorageAccess(core::Rewriter& b, const core::Instruction& access);

inline constexpr core::Pass kDecomposeStorageAccess = {
    .name = "DecomposeStorageAccess",
    .triggers = kAtomicOps |
                core::Features{core::Op::kLoad, core::Op::kArrayLength, core::Trait::kStorageStore},
    .also_sees = {core::Op::kStore},
    .forbids = core::kForbiddenWhenAddressing,
    .removes = {core::Op::kArrayLength, core::Trait::kStorageStore},
    .rule = DecomposeStorageAccess,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_DECOMPOSE_STORAGE_ACCESS_H_
