// Makes each resource operand a Load of a global, or of an element of one, and each texture offset
// a constant. Vulkan needs both of what HLSL lets a shader write. docs/legalization.md explains
// how.
//
//   %t = Load @albedo                       Call @blur.1
//   Call @blur, %t               =>         (which samples Load @albedo, once for each offset)
//
// A resource that only run time can tell is reached by a branch at each use.
#ifndef UMBER_CORE_TRANSFORM_LEGALIZE_LEGALIZE_H_
#define UMBER_CORE_TRANSFORM_LEGALIZE_LEGALIZE_H_

#include "core/pass/pipeline.h"

namespace umber::core {

void Legalize(PassContext& context);

inline constexpr Pass kLegalize = {
    .name = "Legalize",
    .triggers = {Trait::kIndirectHandle, Trait::kVariableOffset},
    .removes = {Trait::kIndirectHandle},
    .adds = {Trait::kCompositeIndex},
    .run = Legalize,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_LEGALIZE_LEGALIZE_H_
