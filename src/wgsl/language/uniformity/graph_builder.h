// Adds one function to the graph, by the specification's rules for statements and expressions.
//
// A value's node leaves out the control flow in which it was computed. That is joined where the
// value is consumed, which gives the same paths with far fewer nodes.
#ifndef UMBER_WGSL_LANGUAGE_UNIFORMITY_GRAPH_BUILDER_H_
#define UMBER_WGSL_LANGUAGE_UNIFORMITY_GRAPH_BUILDER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "wgsl/language/uniformity/collectives.h"
#include "wgsl/language/uniformity/graph.h"
#include "wgsl/language/uniformity/variables.h"

namespace umber::wgsl::uniformity {

class GraphBuilder {
 public:
  // `summaries` is indexed by function.
  GraphBuilder(const core::Module& module, const Collectives& collectives,
               std::span<const Summary> summaries, Graph& graph)
      : module_(module),
        collectives_(collectives),
        summaries_(summaries),
        graph_(graph),
        variables_(graph) {}

  // Each callee that HasOutputs must have them summarized. Fails past `max_nodes`.
  [[nodiscard]] bool Build(core::FunctionId id, uint64_t max_nodes);

  // Of the function just built. Its inputs are consecutive nodes.
  NodeId first_input() const { return first_input_; }
  std::span<Requirement> requirements() { return requirements_; }
  NodeId result() const { return result_; }
  NodeId LeftBehind(uint32_t parameter);

 private:
  // The jumps that leave a construct.
  enum Jump : uint8_t { kBreak = 1, kContinue = 2, kReturn = 4 };

  struct Construct {
    NodeId before;
    NodeId inside;                     // The control flow at the start of a branch or iteration.
    NodeId ends = NodeId::kUniform;    // That at the end of each finished branch.
    NodeId yields = NodeId::kUniform;  //
    uint8_t outer_jumps = 0;
    bool is_if = false;
    bool in_later_part = false;  // An `else`, a case or a continuing part has begun.
    bool is_chained = false;     // An `if` that shares its region with the one around it.
  };

  struct Local {
    NodeId value;
    VariableId root;                    // Of a pointer to function memory.
    NodeId indices = NodeId::kUniform;  // Of a pointer: those that lead from its root.
  };

  void AddParameters(uint32_t count);
  void Visit(const core::Instruction& instruction);
  void VisitControl(const core::Instruction& instruction);
  NodeId VisitCollective(const core::Instruction& instruction);
  NodeId VisitLoad(core::Value pointer);
  NodeId VisitCall(const core::Instruction& call);

  void Begin(NodeId inside, bool is_if);
  void BeginIf(core::Value condition);
  void EndBranch();
  NodeId EndIf();
  void BeginCase();
  void EndSwitch();
  void BeginContinuing();
  void EndLoop();
  void End(NodeId after_jumps);
  bool EndsWithOuterIf(uint32_t position);

  bool IsVariable(core::Value pointer) const;
  NodeId ValueOf(core::Value value) const {
    return value.is_local() ? locals_[value.local()].value : NodeId::kUniform;
  }
  NodeId JoinAll(std::span<const core::Value> values);
  NodeId Consume(NodeId value);
  NodeId InputOf(const core::Instruction& call, uint32_t input);
  NodeId OutputOf(const core::Instruction& call, const Output& output);
  void Assign(core::Value pointer, NodeId value);

  const core::Module& module_;
  const Collectives& collectives_;
  std::span<const Summary> summaries_;
  Graph& graph_;
  Variables variables_;

  core::FunctionId function_ = {};
  const core::Body* body_ = nullptr;
  uint32_t position_ = 0;
  std::vector<Local> locals_;
  std::vector<Construct> constructs_;
  std::vector<Requirement> requirements_;
  std::vector<NodeId> outputs_;
  std::vector<bool> ends_with_outer_;
  NodeId first_input_ = NodeId::kUniform;
  NodeId result_ = NodeId::kUniform;
  NodeId flow_ = NodeId::kUniform;  // The control flow at `position_`.
  uint8_t jumps_ = 0;               // Those seen in the innermost construct.
  bool reachable_ = true;
};

// Whether a call can pass any non-uniformity back to its caller.
inline bool HasOutputs(const core::Function& function) {
  return function.return_type != core::kVoid ||
         function.features.Has(core::Trait::kPointerParameter);
}

}  // namespace umber::wgsl::uniformity

#endif  // UMBER_WGSL_LANGUAGE_UNIFORMITY_GRAPH_BUILDER_H_
