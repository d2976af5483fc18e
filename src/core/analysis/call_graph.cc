#include "core/analysis/call_graph.h"

#include <utility>

#include "absl/container/inlined_vector.h"

namespace umber::core {

CallGraph::Range CallGraph::Scan(FunctionId id) {
  Range& range = ranges_[id];
  if (range.is_scanned) return range;
  range.is_scanned = true;
  const Function& function = module_.functions[id];
  const uint32_t end = function.features.Has(Op::kCall) ? function.body.size() : 0;
  range.begin = static_cast<uint32_t>(callees_.size());
  for (uint32_t i = 0; i < end; ++i) {
    if (function.body.op(i) == Op::kCall) callees_.push_back(function.body[i].callee());
  }
  range.end = static_cast<uint32_t>(callees_.size());
  return range;
}

std::vector<FunctionId> CallGraph::CalleesFirst() {
  struct Visit {
    FunctionId function;
    Range remaining;
  };
  callees_.reserve(module_.live_functions.size() * 4);
  std::vector<FunctionId> order;
  order.reserve(module_.live_functions.size());
  std::vector<bool> seen(module_.functions.size());
  absl::InlinedVector<Visit, 16> stack;
  const auto reach = [&](FunctionId id) {
    if (seen[Index(id)]) return;
    seen[Index(id)] = true;
    stack.push_back({id, Scan(id)});
  };

  const auto visit = [&](FunctionId root) {
    reach(root);
    while (!stack.empty()) {
      Range& remaining = stack.back().remaining;
      if (remaining.begin == remaining.end) {
        order.push_back(stack.back().function);
        stack.pop_back();
      } else {
        reach(callees_[remaining.begin++]);
      }
    }
  };
  for (const EntryPoint& entry_point : module_.entry_points) visit(entry_point.function);
  for (const FunctionId exported : module_.exports) visit(exported);
  return order;
}

std::vector<FunctionId> CalleesFirst(const Module& module) {
  return CallGraph(module).CalleesFirst();
}

Reach ReachOf(const Module& module, FunctionId root) {
  Reach reach = {{root}, {}};
  IdTable<FunctionId, bool> has_function;
  IdTable<GlobalId, bool> has_global;
  has_function[root] = true;
  for (size_t next = 0; next < reach.functions.size(); ++next) {
    const Body& body = module.functions[reach.functions[next]].body;
    for (uint32_t i = 0; i < body.size(); ++i) {
      for (const Value operand : body[i].operands) {
        if (operand.is_global() && !std::exchange(has_global[operand.global()], true)) {
          reach.globals.push_back(operand.global());
        } else if (operand.kind() == Value::Kind::kFunction &&
                   !std::exchange(has_function[operand.function()], true)) {
          reach.functions.push_back(operand.function());
        }
      }
    }
  }
  return reach;
}

void DropUnusedGlobals(const Module& module, FunctionId root, std::vector<GlobalId>& globals) {
  IdTable<GlobalId, bool> is_named;
  for (const GlobalId id : ReachOf(module, root).globals) is_named[id] = true;
  std::erase_if(globals, [&](GlobalId id) {
    const Global& global = module.globals[id];
    return !is_named.Get(id) && !global.resource.kept && SpaceOf(global.type) != Space::kOutput;
  });
}

}  // namespace umber::core
