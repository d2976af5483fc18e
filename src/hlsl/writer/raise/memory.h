// The passes that turn accesses to buffers, and atomic operations, into what HLSL has for them.
#ifndef UMBER_HLSL_WRITER_RAISE_MEMORY_H_
#define UMBER_HLSL_WRITER_RAISE_MEMORY_H_

#include <initializer_list>

#include "core/pass/pipeline.h"
#include "core/transform/byte_address.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

inline constexpr core::Features kAtomicOps = core::Features::With(core::ops::kAtomic);

// `place` holds the operands that stand for the pointer.
Value AddInterlocked(Builder& b, const Instruction& atomic, std::initializer_list<Value> place);

// Writes atomics as HLSL's interlocked operations, which have no plain load, store or subtraction.
// The pass does it for workgroup memory and texels, and earlier ones for buffers.
//
//   %x = AtomicLoad @count   =>   %x = InterlockedOr @count, 0u
Replacement LowerWorkgroupAtomic(Rewriter& b, const Instruction& atomic);

inline constexpr core::Pass kWorkgroupAtomics = {
    .name = "WorkgroupAtomics",
    .triggers = kAtomicOps,
    .forbids = {Op::kDiscard, core::Trait::kStorageStore},
    .removes = kAtomicOps,
    .rule = LowerWorkgroupAtomic,
};

// Turns accesses to buffer handles into what each kind of buffer offers. A structured or constant
// buffer is simply indexed.
//
//   %p = Access (BufferContents %bytes), %i
//   %x = Load %p                              =>   %x = BufferLoad %bytes, (Shl %i, 2u)
Replacement CallResourceMethod(Rewriter& b, const Instruction& instruction);

inline constexpr core::Pass kResourceMethods = {
    .name = "ResourceMethods",
    .triggers = {Op::kBufferContents, Op::kBufferCounter},
    .also_sees = kAtomicOps | core::Features{Op::kLoad, Op::kStore, Op::kArrayLength},
    .forbids = {Op::kDiscard, core::Trait::kSharedPointerParameter},
    .rule = CallResourceMethod,
};

// Turns each access to a storage variable into a method of a ByteAddressBuffer, since an HLSL
// struct cannot have every layout. A buffer that is reached through a handle keeps its type.
//
//   %p = Access @particles, %i, 1u        %at = Add (Mul %i, 32u), 16u
//   Store %p, %velocity              =>   BufferStore @particles, %at, %velocity
//
// A dynamic offset, if the buffer has one, is added to each address. The Access stays behind with
// no use, and is not printed.
Replacement DecomposeStorageAccess(Rewriter& b, const Instruction& access);

inline constexpr core::Pass kDecomposeStorageAccess = {
    .name = "DecomposeStorageAccess",
    .triggers =
        kAtomicOps | core::Features{Op::kLoad, Op::kArrayLength, core::Trait::kStorageStore},
    .also_sees = {Op::kStore},
    .forbids = core::kForbiddenWhenAddressing,
    .removes = {Op::kArrayLength, core::Trait::kStorageStore},
    .rule = DecomposeStorageAccess,
};

// Reads uniform variables from rows of four uints, since a `cbuffer` cannot have every layout. A
// buffer that is reached through a handle keeps its type.
//
//   %p = Access @lights, %i, 1u        %row = Add (Mul %i, 2u), 1u
//   %color = Load %p              =>   %color = ConstantLoad @lights, %row, 0
Replacement DecomposeUniformAccess(Rewriter& b, const Instruction& load);

inline constexpr core::Pass kDecomposeUniformAccess = {
    .name = "DecomposeUniformAccess",
    .triggers = {Op::kLoad},
    .forbids = core::kForbiddenWhenAddressing,
    .rule = DecomposeUniformAccess,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_MEMORY_H_
