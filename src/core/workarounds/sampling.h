// Workarounds that replace a comparing sample by a comparing gather. A gather reads level 0 and
// does not filter, so they give other results than the sampler would for other levels and filters.
#ifndef UMBER_CORE_WORKAROUNDS_SAMPLING_H_
#define UMBER_CORE_WORKAROUNDS_SAMPLING_H_

#include "core/pass/rewriter.h"

namespace umber::core {

Replacement Compare2dByGather(Rewriter& b, const Instruction& sample);
Replacement CompareCubeArrayByGather(Rewriter& b, const Instruction& sample);

}  // namespace umber::core

#endif  // UMBER_CORE_WORKAROUNDS_SAMPLING_H_
