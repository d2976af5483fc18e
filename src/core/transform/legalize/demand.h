// Finds what Legalize must look at: the functions that move resources, and the values, variables,
// loops and calls that a texture offset, or a choice between resources, depends on.
#ifndef UMBER_CORE_TRANSFORM_LEGALIZE_DEMAND_H_
#define UMBER_CORE_TRANSFORM_LEGALIZE_DEMAND_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/call_graph.h"
#include "core/analysis/pointers.h"
#include "core/analysis/structure.h"
#include "core/transform/legalize/facts.h"

namespace umber::core {

// What Legalize follows variables through.
inline constexpr Features kMemoryOps = {Op::kVar, Op::kLoad, Op::kStore, Op::kAccess};

// What is asked of one function.
struct Demand {
  // Whether the evaluator should work out this value, or follow what this variable or parameter
  // holds. Of a loop, whether to unroll it.
  bool Wants(uint32_t position) const { return !wanted.empty() && wanted[position]; }

  bool rewrite = false;
  bool depends_on_caller = false;  // Each thing that callers know gives it another copy.
  bool uses_statics = false;       // It reaches private variables that hold resources.
  bool wants_result = false;
  std::vector<uint8_t> wanted;
  Structure structure;
};

// By function. `order` has the live functions, callees first.
std::vector<Demand> FindDemand(const Module& module, const CallGraph& calls,
                               std::span<const FunctionId> order, Facts& facts);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_LEGALIZE_DEMAND_H_
