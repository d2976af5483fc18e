// Gives overrides their values, from the options or their defaults, and reports the errors that
// only those values reveal. Every target needs it.
//
//   %n = OverrideValue ?count
//   %x = Mul %a, %n             =>   %x = Mul %a, 64u
//
// Workgroup sizes, private initializers and the sizes of arrays and buffers become constants too.
// On request, some stay open instead: see open_overrides.h.
#ifndef UMBER_CORE_TRANSFORM_SUBSTITUTE_OVERRIDES_H_
#define UMBER_CORE_TRANSFORM_SUBSTITUTE_OVERRIDES_H_

#include "core/pass/pipeline.h"
#include "core/transform/guard_arithmetic.h"
#include "core/transform/polyfills.h"

namespace umber::core {

void SubstituteOverrides(PassContext& context);

inline constexpr Pass kSubstituteOverrides = {
    .name = "SubstituteOverrides",
    .removes = {Op::kOverrideValue},
    .adds = kGuardedArithmetic | kPolyfillable | Features{Op::kIndexGuarded},
    .run = SubstituteOverrides,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_SUBSTITUTE_OVERRIDES_H_
