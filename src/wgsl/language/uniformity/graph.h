// The uniformity graph of a module, for one scope. A node stands for a value or a point in the
// control flow, and is uniform if both nodes that it has edges to are.
#ifndef UMBER_WGSL_LANGUAGE_UNIFORMITY_GRAPH_H_
#define UMBER_WGSL_LANGUAGE_UNIFORMITY_GRAPH_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "core/ir/module.h"
#include "wgsl/language/directives.h"

namespace umber::wgsl::uniformity {

enum class Scope : uint8_t {
  kWorkgroupOrDraw,  // For barriers and derivatives.
  kSubgroup,         // For subgroup and quad operations.
};

enum class NodeId : uint32_t {
  kUniform,
  kNonUniform,  // A node whose first edge leads here is a source.
};

inline constexpr uint32_t kNoPosition = ~uint32_t{0};

struct Node {
  NodeId first = NodeId::kUniform;
  // In the source for a call's result, this is no edge, but the source in the callee.
  NodeId second = NodeId::kUniform;
  uint32_t position = kNoPosition;  // The instruction to mention, if a diagnostic passes here.
  uint32_t visited = 0;             // By the latest search to get here.
  NodeId reached_from = NodeId::kUniform;  // On the way from a requirement.

  bool is_source() const { return first == NodeId::kNonUniform; }
};

class Graph {
 public:
  Node& operator[](NodeId id) { return nodes_[Index(id)]; }
  const Node& operator[](NodeId id) const { return nodes_[Index(id)]; }
  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }

  // Makes room for about this many more nodes. It must come before the first Add.
  void Prepare(uint32_t count) {
    if (!nodes_.empty()) return;
    nodes_.reserve(count + Index(NodeId::kNonUniform) + 1);
    nodes_.resize(Index(NodeId::kNonUniform) + 1);
  }

  NodeId Add(NodeId first, NodeId second, uint32_t position = kNoPosition) {
    nodes_.push_back({first, second, position});
    return NodeId{size() - 1};
  }
  NodeId AddSource(uint32_t position, NodeId in_callee = NodeId::kUniform) {
    return Add(NodeId::kNonUniform, in_callee, position);
  }
  NodeId Join(NodeId a, NodeId b) {
    if (a == b || a == NodeId::kUniform) return b;
    return b == NodeId::kUniform ? a : Add(a, b);
  }

 private:
  std::vector<Node> nodes_;
};

// What a function's uniformity can depend on: the control flow at its call, then the value of
// each parameter and what that points to.
inline constexpr uint32_t kCallSiteInput = 0;
constexpr uint32_t ValueInput(uint32_t parameter) { return 1 + 2 * parameter; }
constexpr uint32_t ParameterOf(uint32_t input) { return (input - 1) / 2; }
constexpr uint32_t InputCount(uint32_t parameters) { return ValueInput(parameters); }

// An instruction's need for one of its inputs to be uniform.
struct Requirement {
  Severity severity;
  core::FunctionId function;
  uint32_t position;
  uint32_t input;
  NodeId node = NodeId::kUniform;
  const Requirement* cause = nullptr;  // Of a call: what in the callee needs it.
  NodeId reached = NodeId::kUniform;   // The input of `function`, or the source, that it leads to.
};

// What makes a function's result, or what it leaves behind a pointer, non-uniform.
struct Output {
  NodeId source = NodeId::kUniform;
  std::span<const uint16_t> inputs = {};
};

// All that a caller needs to know of a function.
struct Summary {
  struct Demand {
    uint32_t input;
    const Requirement* requirement;  // The most severe that leads to it.
  };
  std::span<const Demand> demands = {};

  // The result, then one for each parameter. Empty until the function's graph is built.
  std::span<const Output> outputs = {};
  const core::EntryPoint* entry_point = nullptr;
};

// Whether a built-in value is the same for all invocations in the scope.
constexpr bool IsUniform(core::Builtin builtin, core::Stage stage, Scope scope) {
  switch (builtin) {
    case core::Builtin::kWorkgroupId:
    case core::Builtin::kNumWorkgroups:
    case core::Builtin::kNumSubgroups: return true;
    case core::Builtin::kSubgroupSize: return stage == core::Stage::kCompute;
    case core::Builtin::kSubgroupId: return scope == Scope::kSubgroup;
    default: return false;
  }
}

}  // namespace umber::wgsl::uniformity

#endif  // UMBER_WGSL_LANGUAGE_UNIFORMITY_GRAPH_H_
