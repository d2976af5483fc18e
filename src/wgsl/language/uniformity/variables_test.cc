// Compares the lazy bookkeeping with the plain definition, on random structured programs.
#include "wgsl/language/uniformity/variables.h"

#include <array>
#include <optional>
#include <random>
#include <set>
#include <vector>

#include "gtest/gtest.h"

namespace umber::wgsl::uniformity {
namespace {

constexpr uint32_t kVariableCount = 3;

using Assignments = std::set<NodeId>;
// The node for each variable, in a graph that joins them all at every jump. Absent if unreachable.
using State = std::optional<std::array<NodeId, kVariableCount>>;

class Comparison {
 public:
  explicit Comparison(uint32_t seed) : random_(seed), variables_(graph_) {}

  void Run() {
    graph_.Prepare(0);
    variables_.BeginFunction();
    state_.emplace();
    for (NodeId& value : *state_) variables_.Declare(value = NewAssignment());
    Block(0, nullptr, nullptr);
    if (state_) Return();
    for (uint32_t i = 0; returns_ && i < kVariableCount; ++i) {
      reads_.emplace_back(variables_.Returned(VariableId{i}), (*returns_)[i]);
    }
    for (const auto& [lazy, plain] : reads_) ASSERT_EQ(Reaching(lazy), Reaching(plain));
  }

 private:
  NodeId NewAssignment() { return graph_.Add(NodeId::kUniform, NodeId::kUniform, 0); }

  Assignments Reaching(NodeId start) const {
    Assignments found;
    std::set<NodeId> seen = {NodeId::kUniform};
    for (std::vector<NodeId> stack = {start}; !stack.empty();) {
      const NodeId id = stack.back();
      stack.pop_back();
      if (!seen.insert(id).second) continue;
      if (graph_[id].position != kNoPosition) found.insert(id);
      stack.insert(stack.end(), {graph_[id].first, graph_[id].second});
    }
    return found;
  }

  void JumpTo(State& target) {
    if (!target) target.emplace().fill(NodeId::kUniform);
    for (uint32_t i = 0; i < kVariableCount; ++i)
      (*target)[i] = graph_.Join((*target)[i], (*state_)[i]);
    state_.reset();
  }

  void Return() {
    variables_.Return();
    JumpTo(returns_);
  }

  void Block(uint32_t depth, State* breaks, State* continues) {
    for (uint32_t count = random_() % 6; count > 0 && state_; --count) {
      const uint32_t choice = random_() % 16;
      const uint32_t index = random_() % kVariableCount;
      if (choice < 4) {
        variables_.Write(VariableId{index}, (*state_)[index] = NewAssignment());
      } else if (choice == 4 && breaks != nullptr) {
        variables_.Break();
        JumpTo(*breaks);
      } else if (choice == 5 && continues != nullptr) {
        variables_.Continue();
        JumpTo(*continues);
      } else if (choice == 6 && depth > 0) {
        Return();
      } else if (choice < 11 || depth == 4) {
        reads_.emplace_back(variables_.Read(VariableId{index}), (*state_)[index]);
      } else if (choice < 14) {
        Branches(choice == 11 ? RegionKind::kSwitch : RegionKind::kIf, depth + 1, breaks,
                 continues);
      } else {
        Loop(depth + 1);
      }
    }
  }

  // The last way through an `if` is its `else`, which has no region of its own.
  void Branches(RegionKind kind, uint32_t depth, State* breaks, State* continues) {
    const State before = state_;
    State after;
    variables_.Open(kind);
    for (uint32_t left = 2 + random_() % 2; left > 0; --left) {
      const bool has_region = kind == RegionKind::kSwitch || left > 1;
      if (has_region) variables_.Open(RegionKind::kBranch);
      state_ = before;
      Block(depth, kind == RegionKind::kSwitch ? &after : breaks, continues);
      if (state_) {
        variables_.LeaveBranch();
        JumpTo(after);
      }
      if (has_region) variables_.Close();
    }
    EXPECT_EQ(variables_.Close(), after.has_value());
    state_ = after;
  }

  void Loop(uint32_t depth) {
    for (NodeId& value : *state_) value = graph_.Add(value, NodeId::kUniform);
    const State header = state_;
    State breaks;
    State continues;
    variables_.Open(RegionKind::kLoop);
    Block(depth, &breaks, &continues);
    if (state_) {
      variables_.Continue();
      JumpTo(continues);
    }
    EXPECT_EQ(variables_.BeginContinuing(), continues.has_value());
    state_ = continues;
    if (state_) Continuing(*header, breaks);
    EXPECT_EQ(variables_.Close(), breaks.has_value());
    state_ = breaks;
  }

  void Continuing(const State::value_type& header, State& breaks) {
    const uint32_t index = random_() % (2 * kVariableCount);
    if (index < kVariableCount)
      variables_.Write(VariableId{index}, (*state_)[index] = NewAssignment());
    for (uint32_t i = 0; i < kVariableCount; ++i) graph_[header[i]].second = (*state_)[i];
    if (random_() % 2 == 0) {
      variables_.Break();
      JumpTo(breaks);
    }
  }

  std::mt19937 random_;
  Graph graph_;
  Variables variables_;
  State state_;
  State returns_;
  std::vector<std::pair<NodeId, NodeId>> reads_;
};

TEST(UniformityVariables, TheSameAssignmentsReachEachReadAsWhenEveryJumpJoinsEveryVariable) {
  for (uint32_t seed = 0; seed < 2000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Comparison(seed).Run();
  }
}

}  // namespace
}  // namespace umber::wgsl::uniformity
