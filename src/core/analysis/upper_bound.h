// A cheap proof that an integer is small, from the few instructions that compute it.
#ifndef UMBER_CORE_ANALYSIS_UPPER_BOUND_H_
#define UMBER_CORE_ANALYSIS_UPPER_BOUND_H_

#include <cstdint>

#include "core/pass/rewriter.h"

namespace umber::core {

// The most that an i32 or u32 of the old body can be, when its bits are read as a u32.
uint32_t UpperBound(Rewriter& b, Value value);

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_UPPER_BOUND_H_
