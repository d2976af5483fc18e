// Turns the buffers that SPIR-V cannot give their types into arrays of words: those that are
// reached through views, and uniform buffers whose layout Vulkan 1.1 does not allow, such as a
// mat2x2<f32> or an array<f32, 4>, or that hold an f16 which the device cannot read from one.
//
//   %p = Access @weights, %i        %row = Load (Access @weights, %i / 4)
//   %w = Load %p               =>   %w = Bitcast (Index %row, %i % 4)
#ifndef UMBER_SPIRV_WRITER_RAISE_BUFFER_WORDS_H_
#define UMBER_SPIRV_WRITER_RAISE_BUFFER_WORDS_H_

#include "core/pass/pipeline.h"
#include "core/transform/decompose_access.h"

namespace umber::spirv::writer {

void LowerBuffersToWords(core::PassContext& context);

inline constexpr core::Pass kBufferWords = {
    .name = "BufferWords",
    .forbids = core::kForbiddenWhenDecomposing,
    .removes = core::kBufferViewOps,
    .adds = {core::Trait::kCompositeIndex},
    .run = LowerBuffersToWords,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_BUFFER_WORDS_H_
