// Finds the loops that plainly end.
#ifndef UMBER_CORE_TRANSFORM_FINITE_LOOPS_H_
#define UMBER_CORE_TRANSFORM_FINITE_LOOPS_H_

#include <cstdint>
#include <vector>

#include "core/ir/module.h"

namespace umber::core {

struct LoopFacts {
  uint32_t position;  // Of its Loop or LoopGuarded.
  // Each iteration tests an integer variable against a bound, and then, in the loop's only write
  // to it, steps it by a constant towards that bound, which it cannot wrap past.
  bool finite = false;
};

// One entry for each loop, in order of position. It takes one pass over the body.
std::vector<LoopFacts> AnalyzeLoops(const Module& module, const Body& body);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_FINITE_LOOPS_H_
