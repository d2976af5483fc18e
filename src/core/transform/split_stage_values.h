// Gives each scalar or vector of an input or output a variable and a location of its own, for a
// target that passes nothing else between stages. Every stage splits alike, so they still link.
//
//   %m: mat2x4<f32> = Load @rows   =>   %m = Construct (Load @rows.1), (Load @rows.2)
#ifndef UMBER_CORE_TRANSFORM_SPLIT_STAGE_VALUES_H_
#define UMBER_CORE_TRANSFORM_SPLIT_STAGE_VALUES_H_

#include "core/pass/pass_context.h"

namespace umber::core {

// The entry point is in IoForm::kGlobals. Only its own function may load and store those, and only
// whole. Built-in values stay as they are.
void SplitStageValues(PassContext& context);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_SPLIT_STAGE_VALUES_H_
