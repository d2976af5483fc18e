// Two passes for the buffers whose layouts are not `std140` or `std430`.
//
// A struct that needs padding has a second declaration, for buffers. GlslSplitCopies copies it
// member by member, since its values have the first. It also splits the copies that NVIDIA's driver
// refuses: of what holds a `row_major` matrix, and of a struct out of a `coherent` buffer.
//
// GlslBufferWords turns a buffer that padding cannot help into an array of words, as it does each
// `buffer` variable. So it does with a writable buffer that holds a `row_major` matrix, to whose
// columns that driver cannot assign by a run-time index. It refuses a buffer that holds an address.
#ifndef UMBER_GLSL_WRITER_RAISE_BUFFER_LAYOUTS_H_
#define UMBER_GLSL_WRITER_RAISE_BUFFER_LAYOUTS_H_

#include "core/pass/pipeline.h"
#include "core/transform/decompose_access.h"
#include "core/transform/split_copies.h"

namespace umber::glsl::writer {

void SplitCopies(core::PassContext& context);
void LowerBuffersToWords(core::PassContext& context);

inline constexpr core::Pass kSplitCopies = {
    .name = "GlslSplitCopies",
    .triggers = {core::Trait::kAggregateBufferCopy},
    .forbids = {core::Trait::kPaddedStorageStore},
    .adds = core::kAddedBySplitting,
    .run = SplitCopies,
};

inline constexpr core::Pass kBufferWords = {
    .name = "GlslBufferWords",
    .forbids = core::kForbiddenWhenDecomposing,
    .removes = core::kBufferViewOps,
    .run = LowerBuffersToWords,
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RAISE_BUFFER_LAYOUTS_H_
