// Refuses an operation or a variable that its entry point's stage cannot have. HLSL may hold one in
// code that turns out never to run, so this comes after legalization. If the optimizer runs, it
// waits until that has removed the dead code too.
//
// It also gives a stage that has workgroups the mode which groups its invocations into quads, if it
// takes derivatives or has quad operations.
#ifndef UMBER_CORE_TRANSFORM_STAGE_RULES_H_
#define UMBER_CORE_TRANSFORM_STAGE_RULES_H_

#include <algorithm>

#include "core/pass/pipeline.h"

namespace umber::core {

void ApplyStageRules(PassContext& context);

inline bool HasUncheckedStage(const Module& module) {
  return !std::ranges::all_of(module.entry_points, &EntryPoint::stage_checked);
}

void ApplyStageRulesUnlessLater(PassContext& context);

inline constexpr Pass kStageRules = {
    .name = "StageRules", .run = ApplyStageRulesUnlessLater, .is_needed = HasUncheckedStage};
inline constexpr Pass kLateStageRules = {
    .name = "LateStageRules", .run = ApplyStageRules, .is_needed = HasUncheckedStage};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_STAGE_RULES_H_
