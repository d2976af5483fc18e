// The passes for what SPIR-V cannot declare or reach in a buffer.
#ifndef UMBER_SPIRV_WRITER_RAISE_BUFFERS_H_
#define UMBER_SPIRV_WRITER_RAISE_BUFFERS_H_

#include "core/pass/pipeline.h"
#include "core/transform/decompose_access.h"
#include "spirv/writer/common_names.h"

namespace umber::spirv::writer {

// Whether it is a matrix that is declared as an array of its rows.
constexpr bool IsIntegerRows(const core::Type& type) {
  return type.array_of_columns() && type.Has(core::kHasRowMajor);
}

// Whether the Access's last two indices pick a scalar of such a matrix.
bool PicksFromIntegerRows(const core::Module& module, const core::Body& body,
                          const Instruction& access);

// SPIR-V has no matrix of integers, so one that a buffer stores row by row is declared as an array
// of its rows. Nothing can then point to a column. This pass reads and writes a column scalar by
// scalar, and gives each scalar's Access both of its indices, which the emitter swaps.
//
//   %c = Access %m, %i             %x = Load (Access %m, %i, 0u)
//   %v = Load %c             =>    %y = Load (Access %m, %i, 1u)
//                                  %v = Construct %x, %y
bool HasIntegerRows(const core::Module& module);
void ReachIntegerRowsByScalars(core::PassContext& context);

inline constexpr core::Pass kIntegerRows = {
    .name = "IntegerRows",
    .forbids = {core::Trait::kAggregateBufferCopy, core::Trait::kSharedPointerParameter},
    .run = ReachIntegerRowsByScalars,
    .is_needed = HasIntegerRows,
};

// A byte-address buffer is an array of 32-bit words, and SPIR-V cannot see two as one. A 64-bit
// atomic operation goes through a second variable at the same binding, whose words are wider.
//
//   %words = BufferContents (Load @b)        %words = BufferContents (Load @b.1)
//   %p = Access %words, %i              =>   %p = Access %words, (Shr %i, 1u)
//   AtomicOr %p, 1u64                        AtomicOr %p, 1u64
void WidenWordAtomics(core::PassContext& context);

inline constexpr core::Pass kWideWordAtomics = {
    .name = "WideWordAtomics",
    .triggers = {core::Trait::kWideWordAtomic},
    .forbids = {core::Trait::kIndirectHandle},
    .removes = {core::Trait::kWideWordAtomic},
    .run = WidenWordAtomics,
};

// Turns the buffers that SPIR-V cannot give their types into arrays of words: those that are
// reached through views, and uniform buffers whose layout Vulkan 1.1 does not allow, such as a
// mat2x2<f32> or an array<f32, 4>, or that hold an f16 which the device cannot read from one.
//
//   %p = Access @weights, %i        %row = Load (Access @weights, %i / 4)
//   %w = Load %p               =>   %w = Bitcast (Index %row, %i % 4)
void LowerBuffersToWords(core::PassContext& context);

inline constexpr core::Pass kBufferWords = {
    .name = "BufferWords",
    .forbids = core::kForbiddenWhenDecomposing,
    .removes = core::kBufferViewOps,
    .adds = {core::Trait::kCompositeIndex},
    .run = LowerBuffersToWords,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_BUFFERS_H_
