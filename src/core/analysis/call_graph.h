// Who calls whom. Each body is scanned once, so a pass that asks several times, or changes only a
// few functions between, does not pay for the others again.
#ifndef UMBER_CORE_ANALYSIS_CALL_GRAPH_H_
#define UMBER_CORE_ANALYSIS_CALL_GRAPH_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"

namespace umber::core {

class CallGraph {
 public:
  explicit CallGraph(const Module& module) : module_(module) {}

  // What the entry points and exports reach, each function after those that it calls.
  std::vector<FunctionId> CalleesFirst();

  // One for each call, in a function that CalleesFirst has listed.
  std::span<const FunctionId> Callees(FunctionId id) const {
    const Range range = ranges_.Get(id);
    return std::span(callees_).subspan(range.begin, range.end - range.begin);
  }

  // Says that this function's body has changed.
  void Forget(FunctionId id) { ranges_[id] = {}; }

 private:
  struct Range {
    uint32_t begin = 0;
    uint32_t end : 31 = 0;
    uint32_t is_scanned : 1 = 0;
  };

  Range Scan(FunctionId id);

  const Module& module_;
  IdTable<FunctionId, Range> ranges_;  // Each one's part of `callees_`.
  std::vector<FunctionId> callees_;
};

// What a function reaches through calls. Each list is in the order of first mention.
struct Reach {
  std::vector<FunctionId> functions;  // It is the first.
  std::vector<GlobalId> globals;
};

// It scans each body that it reaches, every time.
Reach ReachOf(const Module& module, FunctionId root);

// Takes from the list each global that the function does not reach, unless it is an output or must
// be kept.
void DropUnusedGlobals(const Module& module, FunctionId root, std::vector<GlobalId>& globals);

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_CALL_GRAPH_H_
