// SPIR-V lets nothing end the invocation in a loop's continuing part, except in a function that it
// calls. HLSL can ask for that, in a `for` loop's step or a `do` loop's condition.
//
//   Continuing          Continuing
//     IgnoreHit    =>     Call @exit   (which is: IgnoreHit)
#ifndef UMBER_SPIRV_WRITER_RAISE_EXIT_THROUGH_CALLS_H_
#define UMBER_SPIRV_WRITER_RAISE_EXIT_THROUGH_CALLS_H_

#include "core/pass/pipeline.h"
#include "spirv/writer/common_names.h"

namespace umber::spirv::writer {

void ExitThroughCalls(core::PassContext& context);

inline constexpr core::Pass kExitThroughCalls = {
    .name = "ExitThroughCalls",
    .triggers = {Op::kKill, Op::kIgnoreHit, Op::kAcceptHit, Op::kDispatchMesh},
    .run = ExitThroughCalls,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_EXIT_THROUGH_CALLS_H_
