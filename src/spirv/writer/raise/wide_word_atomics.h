// A byte-address buffer is an array of 32-bit words, and SPIR-V cannot see two as one. A 64-bit
// atomic operation goes through a second variable at the same binding, whose words are wider.
//
//   %words = BufferContents (Load @b)        %words = BufferContents (Load @b.1)
//   %p = Access %words, %i              =>   %p = Access %words, (Shr %i, 1u)
//   AtomicOr %p, 1u64                        AtomicOr %p, 1u64
#ifndef UMBER_SPIRV_WRITER_RAISE_WIDE_WORD_ATOMICS_H_
#define UMBER_SPIRV_WRITER_RAISE_WIDE_WORD_ATOMICS_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void WidenWordAtomics(core::PassContext& context);

inline constexpr core::Pass kWideWordAtomics = {
    .name = "WideWordAtomics",
    .triggers = {core::Trait::kWideWordAtomic},
    .forbids = {core::Trait::kIndirectHandle},
    .removes = {core::Trait::kWideWordAtomic},
    .run = WidenWordAtomics,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_WIDE_WORD_ATOMICS_H_
