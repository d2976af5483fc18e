// Clamps indices, and the coordinates, layers, levels and samples of textures, unless they are
// plainly in range. Every target needs it for WGSL.
//
//                                    %j = Min %i, 7u
//   %p = AccessGuarded @a, %i   =>   %p = Access @a, %j
//
// Where the options turn a guard off, the operation only becomes raw. It reads ranges from the body
// as it was before the sweep, so it leads its sweep.
#ifndef UMBER_CORE_TRANSFORM_ROBUSTNESS_H_
#define UMBER_CORE_TRANSFORM_ROBUSTNESS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

Replacement ClampAccess(Rewriter& b, const Instruction& instruction);

inline constexpr Features kGuardedAccesses = {
    Op::kAccessGuarded, Op::kIndexGuarded, Op::kTextureLoadGuarded, Op::kTextureDimensionsGuarded};

inline constexpr Pass kRobustness = {
    .name = "Robustness",
    .triggers = kGuardedAccesses,
    .forbids = {Op::kOverrideValue},
    .removes = kGuardedAccesses,
    .adds = {Trait::kCompositeIndex, Op::kArrayLength, Op::kTextureDimensions,
             Op::kTextureNumLayers, Op::kTextureNumLevels, Op::kTextureNumSamples},
    .rule = ClampAccess,
    .leads_sweep = true,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_ROBUSTNESS_H_
