// Turns each `buffer` variable into an array of words, and each view of it into offsets there.
//
//   %view = BufferView @bytes, 16u
//   %x = Load %view                  =>   %x = Bitcast (Load (Access @bytes, 4u))
#ifndef UMBER_HLSL_WRITER_RAISE_BUFFER_VIEWS_H_
#define UMBER_HLSL_WRITER_RAISE_BUFFER_VIEWS_H_

#include "core/pass/pipeline.h"
#include "core/transform/decompose_access.h"

namespace umber::hlsl::writer {

bool HasBufferVariables(const core::Module& module);
void LowerBufferViews(core::PassContext& context);

inline constexpr core::Pass kBufferViews = {
    .name = "BufferViews",
    .forbids = core::kForbiddenWhenDecomposing,
    .removes = core::kBufferViewOps,
    .adds = {core::Op::kArrayLength},
    .run = LowerBufferViews,
    .is_needed = HasBufferVariables,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_BUFFER_VIEWS_H_
