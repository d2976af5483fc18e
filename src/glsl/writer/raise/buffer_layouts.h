// Two passes for the buffers whose layouts are not `std140` or `std430`.
//
// A struct that needs padding has a second declaration, for buffers. SplitPaddedCopies copies it
// member by member, since its values have the first.
//
// GlslBufferWords turns a buffer that padding cannot help into an array of words, as it does each
// `buffer` variable. It refuses any buffer that holds an address.
#ifndef UMBER_GLSL_WRITER_RAISE_BUFFER_LAYOUTS_H_
#define UMBER_GLSL_WRITER_RAISE_BUFFER_LAYOUTS_H_

#include "core/pass/pipeline.h"
#include "core/transform/decompose_access.h"
#include "core/transform/split_copies.h"

namespace umber::glsl::writer {

void SplitPaddedCopies(core::PassContext& context);
void LowerBuffersToWords(core::PassContext& context);

inline constexpr core::Pass kSplitPaddedCopies = {
    .name = "SplitPaddedCopies",
    .triggers = {core::Trait::kAggregateBufferCopy},
    .forbids = {core::Trait::kPaddedStorageStore},
    .adds = core::kAddedBySplitting,
    .run = SplitPaddedCopies,
};

inline constexpr core::Pass kBufferWords = {
    .name = "GlslBufferWords",
    .forbids = core::kForbiddenWhenDecomposing,
    .removes = core::kBufferViewOps,
    .run = LowerBuffersToWords,
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RAISE_BUFFER_LAYOUTS_H_
