// A cheap proof that an integer is within a range, from the few instructions that compute it. It
// knows constants, loops' counters and an invocation's place in its workgroup.
#ifndef UMBER_CORE_ANALYSIS_RANGES_H_
#define UMBER_CORE_ANALYSIS_RANGES_H_

#include "core/analysis/loops.h"
#include "core/pass/rewriter.h"

namespace umber::core {

// What an i32 or u32 of the old body can be where the current instruction uses it.
Range RangeOf(Rewriter& b, Value value);

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_RANGES_H_
