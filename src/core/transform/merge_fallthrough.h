// Makes one case of each run of cases that fall into one another, for a target that has no
// fallthrough. No code is copied.
//
//   Case 0                       Case 0, 1
//     ...a                         If (Equal %selector, 0)
//     Fallthrough         =>         ...a
//   Case 1                         EndIf
//     ...b                         ...b
#ifndef UMBER_CORE_TRANSFORM_MERGE_FALLTHROUGH_H_
#define UMBER_CORE_TRANSFORM_MERGE_FALLTHROUGH_H_

#include "core/pass/pipeline.h"

namespace umber::core {

void MergeFallthrough(PassContext& context);

inline constexpr Pass kMergeFallthrough = {
    .name = "MergeFallthrough",
    .triggers = {Op::kFallthrough},
    .removes = {Op::kFallthrough},
    .run = MergeFallthrough,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_MERGE_FALLTHROUGH_H_
