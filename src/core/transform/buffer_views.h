// Turns each `buffer` variable into an array of words, and each view of it into offsets there.
//
//   %view = BufferView @bytes, 16u
//   %x = Load %view                  =>   %x = Bitcast (Load (Access @bytes, 4u))
#ifndef UMBER_CORE_TRANSFORM_BUFFER_VIEWS_H_
#define UMBER_CORE_TRANSFORM_BUFFER_VIEWS_H_

#include "core/pass/pipeline.h"
#include "core/transform/decompose_access.h"

namespace umber::core {

bool HasBufferVariables(const Module& module);
void LowerBufferViews(PassContext& context);

inline constexpr Pass kBufferViews = {
    .name = "BufferViews",
    .forbids = kForbiddenWhenDecomposing,
    .removes = kBufferViewOps,
    .adds = {Op::kArrayLength},
    .run = LowerBufferViews,
    .is_needed = HasBufferVariables,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_BUFFER_VIEWS_H_
