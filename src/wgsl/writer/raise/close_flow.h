// WGSL judges control flow by its shape alone. It refuses a loop that nothing leaves, and a
// function whose end looks reachable and has no value. This pass gives each what it lacks.
//
//   Loop                Loop
//     ...          =>     While true
//   EndLoop               ...
//   Unreachable         EndLoop
//                       Return 0f
#ifndef UMBER_WGSL_WRITER_RAISE_CLOSE_FLOW_H_
#define UMBER_WGSL_WRITER_RAISE_CLOSE_FLOW_H_

#include "core/pass/pipeline.h"

namespace umber::wgsl::writer {

void CloseFlow(core::PassContext& context);

inline constexpr core::Pass kCloseFlow = {
    .name = "CloseFlow",
    .forbids = {core::Op::kFallthrough},
    .run = CloseFlow,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_CLOSE_FLOW_H_
