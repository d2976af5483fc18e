// Gives overrides their values, from the options or their defaults, and reports the errors that
// only those values reveal. Every target needs it.
//
//   %n = OverrideValue ?count
//   %x = Mul %a, %n             =>   %x = Mul %a, 64u
//
// Workgroup sizes, private initializers and the sizes of arrays and buffers become constants too.
#ifndef UMBER_CORE_TRANSFORM_SUBSTITUTE_OVERRIDES_H_
#define UMBER_CORE_TRANSFORM_SUBSTITUTE_OVERRIDES_H_

#include "core/ir/pipeline.h"

namespace umber::core {

void SubstituteOverrides(PassContext& context);

inline constexpr Pass kSubstituteOverrides = {
    .name = "SubstituteOverrides",
    .removes = {Op::kOverrideValue},
    .run = SubstituteOverrides,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_SUBSTITUTE_OVERRIDES_H_
