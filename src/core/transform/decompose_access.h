// Turns chosen buffers into arrays of words, and each pointer into them into a byte offset.
// A writer's pass chooses the buffers. Each is a variable, or one of HLSL's handles that is in no
// array. An atomic operation then points to a word.
#ifndef UMBER_CORE_TRANSFORM_DECOMPOSE_ACCESS_H_
#define UMBER_CORE_TRANSFORM_DECOMPOSE_ACCESS_H_

#include <span>

#include "core/pass/pipeline.h"

namespace umber::core {

inline constexpr Features kBufferViewOps = Features::With(ops::kView);

// Each pointer must lead to its variable, by indices that are in range already.
inline constexpr Features kForbiddenWhenDecomposing = {
    Op::kOverrideValue, Op::kDiscard, Op::kAccessGuarded, Op::kWorkgroupUniformLoad,
    Trait::kSharedPointerParameter};

void DecomposeAccess(PassContext& context, std::span<const GlobalId> buffers);

bool HasBufferVariables(const Module& module);

// Turns each `buffer` variable into an array of words, and each view of it into offsets there.
//
//   %view = BufferView @bytes, 16u
//   %x = Load %view                  =>   %x = Bitcast (Load (Access @bytes, 4u))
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

#endif  // UMBER_CORE_TRANSFORM_DECOMPOSE_ACCESS_H_
