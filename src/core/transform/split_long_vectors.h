// Splits vectors of more than four components, which SPIR-V lacks, as HLSL does before shader
// model 6.9. In memory and across calls such a vector becomes an array of four-component chunks,
// the last padded. Operations never see the padding. A reader lays a long vector out in a buffer as
// an array.
//
//                                   %c: vec4<f32> = Add %a0, %b0
//   %v: vec5<f32> = Add %a, %b  =>  %d: f32 = Add %a1, %b1
#ifndef UMBER_CORE_TRANSFORM_SPLIT_LONG_VECTORS_H_
#define UMBER_CORE_TRANSFORM_SPLIT_LONG_VECTORS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

void SplitLongVectors(PassContext& context);

inline constexpr Pass kSplitLongVectors = {
    .name = "SplitLongVectors",
    .triggers = {Trait::kLongVector},
    .removes = {Trait::kLongVector},
    .adds = {Trait::kCompositeIndex},
    .run = SplitLongVectors,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_SPLIT_LONG_VECTORS_H_
