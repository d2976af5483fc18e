// Refuses an operation that its entry point's stage cannot do. HLSL may hold one in code that turns
// out never to run, so this comes after legalization.
//
// It also gives a stage that has workgroups the mode which groups its invocations into quads, if it
// takes derivatives or has quad operations.
#ifndef UMBER_SPIRV_WRITER_RAISE_STAGE_RULES_H_
#define UMBER_SPIRV_WRITER_RAISE_STAGE_RULES_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void ApplyStageRules(core::PassContext& context);

inline constexpr core::Features kStageSpecificOps =
    core::Features::Range(core::Op::kDpdx, core::Op::kFwidthFine) |
    core::Features::Range(core::Op::kQuadBroadcast, core::Op::kQuadSwapY) |
    core::Features::Range(core::Op::kIsHelper, core::Op::kAttributeAtVertex) |
    core::Features::Range(core::Op::kTraceRay, core::Op::kAcceptHit) |
    core::Features{
        core::Op::kTextureSample, core::Op::kTextureLevel,     core::Op::kTextureLevelUnclamped,
        core::Op::kTextureLoad,   core::Op::kWorkgroupBarrier, core::Op::kBarrier,
        core::Op::kDiscard};

inline constexpr core::Pass kStageRules = {
    .name = "StageRules",
    .triggers = kStageSpecificOps,
    .run = ApplyStageRules,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_STAGE_RULES_H_
