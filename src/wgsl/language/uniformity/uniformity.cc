#include "wgsl/language/uniformity/uniformity.h"

#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/concat.h"
#include "wgsl/language/uniformity/graph_builder.h"
#include "wgsl/language/uniformity/report.h"

namespace umber::wgsl {
namespace uniformity {
namespace {

using core::FunctionId;
using core::Op;

constexpr core::Features kStructure = core::Features::With(core::ops::kOpens | core::ops::kCloses) |
                                      core::Features{Op::kReturn, Op::kCall};

// The analysis for one scope. Most functions that need uniformity do so only where control flow
// cannot yet have diverged, and one scan shows that. The others get a graph, as do the functions
// whose results they use.
class Analysis {
 public:
  Analysis(const core::Module& module, Collectives collectives, uint64_t max_nodes,
           Diagnostics& diagnostics, std::string_view error)
      : module_(module),
        max_nodes_(max_nodes),
        diagnostics_(diagnostics),
        error_(error),
        collectives_(std::move(collectives)),
        summaries_(module.functions.size()),
        builder_(module, collectives_, summaries_, graph_) {}

  void Run();

 private:
  bool SummarizeByScan(FunctionId id);
  bool SummarizeWithCallees(FunctionId root);
  bool Summarize(FunctionId id);
  void Check(const Requirement& requirement, uint32_t input_count);
  Output Trace(NodeId node, uint32_t input_count);
  template <bool kKeepPaths>
  NodeId Search(NodeId start, uint32_t input_count);
  Summary::Demand Keep(uint32_t input, const Requirement& requirement) {
    return {input, arena_.Copy(std::span(&requirement, 1)).data()};
  }

  const core::Module& module_;
  const uint64_t max_nodes_;
  Diagnostics& diagnostics_;
  const std::string_view error_;
  Collectives collectives_;
  std::vector<Summary> summaries_;
  Graph graph_;
  GraphBuilder builder_;
  Arena arena_;

  uint32_t search_ = 0;  // A node is visited once by all the searches that share this number.
  std::vector<NodeId> queue_;
  std::vector<uint16_t> inputs_;  // Those that the last search reached.
  std::vector<Summary::Demand> demands_;
  std::vector<Output> outputs_;
  uint32_t reports_[3] = {};  // By severity.
};

void Analysis::Run() {
  for (const core::EntryPoint& entry_point : module_.entry_points) {
    summaries_[Index(entry_point.function)].entry_point = &entry_point;
  }
  bool any_demand = false;
  for (const FunctionId id : module_.live_functions) {
    const core::Features& features = module_.functions[id].features;
    if (!features.Intersects(collectives_.ops()) && !(any_demand && features.Has(Op::kCall)))
      continue;
    if (!SummarizeByScan(id) && !SummarizeWithCallees(id)) return;
    any_demand |= !summaries_[Index(id)].demands.empty();
  }
}

// Fails unless all that the function needs is for its own call to be in uniform control flow.
bool Analysis::SummarizeByScan(FunctionId id) {
  const core::Body& body = module_.functions[id].body;
  std::optional<Requirement> worst;
  uint32_t depth = 0;
  bool returned = false;
  const auto require = [&](Severity severity, uint32_t position, const Requirement* cause) {
    if (!worst || severity > worst->severity) {
      worst = {.severity = severity,
               .function = id,
               .position = position,
               .input = kCallSiteInput,
               .cause = cause};
    }
    return depth == 0 && !returned;
  };

  const core::Features watched = collectives_.ops() | kStructure;
  for (uint32_t position = 0, size = body.size(); position < size; ++position) {
    const Op op = body.op(position);
    if (!watched.Has(op)) continue;
    if (Is(op, core::ops::kOpens)) {
      ++depth;
    } else if (Is(op, core::ops::kCloses)) {
      --depth;
    } else if (op == Op::kReturn) {
      returned = true;
    } else if (op == Op::kCall) {
      for (const auto& [input, cause] : summaries_[Index(body[position].callee())].demands) {
        if (input != kCallSiteInput || !require(cause->severity, position, cause)) return false;
      }
    } else if (const std::optional<Severity> severity = collectives_.SeverityAt(body, position)) {
      if (UniformOperand(op) || !require(*severity, position, nullptr)) return false;
    }
  }
  Summary& summary = summaries_[Index(id)];
  if (worst && summary.entry_point == nullptr) {
    const Summary::Demand demand = Keep(kCallSiteInput, *worst);
    summary.demands = arena_.Copy(std::span(&demand, 1));
  }
  return true;
}

bool Analysis::SummarizeWithCallees(FunctionId root) {
  struct Frame {
    FunctionId id;
    uint32_t position = 0;
  };
  std::vector<Frame> stack = {{root}};
  while (!stack.empty()) {
    Frame& frame = stack.back();
    const core::Function& function = module_.functions[frame.id];
    const core::Body& body = function.body;
    const uint32_t end = function.features.Has(Op::kCall) ? body.size() : 0;
    while (frame.position < end && body.op(frame.position) != Op::kCall) ++frame.position;
    if (frame.position == end) {
      if (!Summarize(frame.id)) return false;
      stack.pop_back();
      continue;
    }
    const FunctionId callee = body[frame.position++].callee();
    if (summaries_[Index(callee)].outputs.empty() && HasOutputs(module_.functions[callee])) {
      stack.push_back({callee});
    }
  }
  return true;
}

// Breadth first, so that a diagnostic shows a shortest path. Returns the first source reached.
template <bool kKeepPaths>
NodeId Analysis::Search(NodeId start, uint32_t input_count) {
  queue_.clear();
  inputs_.clear();
  const auto visit = [&](NodeId id, NodeId from) {
    if (id == NodeId::kUniform || graph_[id].visited == search_) return;
    graph_[id].visited = search_;
    if (kKeepPaths) graph_[id].reached_from = from;
    queue_.push_back(id);
  };
  visit(start, NodeId::kUniform);
  NodeId source = NodeId::kUniform;
  for (size_t next = 0; next < queue_.size(); ++next) {
    const NodeId id = queue_[next];
    const Node& node = graph_[id];
    const uint32_t input = Index(id) - Index(builder_.first_input());
    if (node.is_source()) {
      if (source == NodeId::kUniform) source = id;
    } else if (input < input_count) {
      inputs_.push_back(input);
    } else {
      visit(node.first, id);
      visit(node.second, id);
    }
  }
  return source;
}

void Analysis::Check(const Requirement& requirement, uint32_t input_count) {
  Requirement traced = requirement;
  traced.reached = Search<true>(requirement.node, input_count);
  if (traced.reached != NodeId::kUniform) {
    // Explaining takes time in proportion to the path, so it stops where the reports are dropped.
    if (++reports_[Index(traced.severity)] <= Diagnostics::kMaxKept) {
      ReportFailure(module_, collectives_, graph_, summaries_, traced, diagnostics_, error_);
    }
    return;
  }
  for (const uint32_t input : inputs_) {
    traced.reached = NodeId{Index(builder_.first_input()) + input};
    demands_.push_back(Keep(input, traced));
  }
}

Output Analysis::Trace(NodeId node, uint32_t input_count) {
  ++search_;
  const NodeId source = Search<false>(node, input_count);
  return {source, arena_.Copy(std::span<const uint16_t>(inputs_))};
}

bool Analysis::Summarize(FunctionId id) {
  const core::Function& function = module_.functions[id];
  if (!builder_.Build(id, max_nodes_)) {
    diagnostics_.Error(
        function.span,
        Concat("the shader is too complex: analysing its uniformity exceeds the work limit of ",
               max_nodes_));
    return false;
  }
  const uint32_t parameters = function.parameter_count();
  const uint32_t input_count = InputCount(parameters);
  queue_.reserve(64);
  demands_.clear();
  ++search_;
  for (const Severity severity : {Severity::kError, Severity::kWarning, Severity::kInfo}) {
    for (const Requirement& requirement : builder_.requirements()) {
      if (requirement.severity == severity) Check(requirement, input_count);
    }
  }

  Summary& summary = summaries_[Index(id)];
  if (summary.entry_point != nullptr) return true;
  summary.demands = arena_.Copy(std::span<const Summary::Demand>(demands_));
  if (!HasOutputs(function)) return true;
  outputs_.assign(1, Trace(builder_.result(), input_count));
  for (uint32_t i = 0; i < parameters; ++i) {
    outputs_.push_back(Trace(builder_.LeftBehind(i), input_count));
  }
  summary.outputs = arena_.Copy(std::span<const Output>(outputs_));
  return true;
}

}  // namespace
}  // namespace uniformity

void CheckUniformity(const core::Module& module, std::span<const DiagnosticFilter> filters,
                     bool has_subgroup_scope, uint64_t max_nodes, Diagnostics& diagnostics,
                     std::string_view error) {
  using uniformity::Scope;
  const core::Features features = module.LiveFeatures();
  for (const Scope scope : {Scope::kWorkgroupOrDraw, Scope::kSubgroup}) {
    if (!features.Intersects(uniformity::kCollectiveOps[Index(scope)])) continue;
    uniformity::Analysis(module, {scope, has_subgroup_scope, filters}, max_nodes, diagnostics,
                         error)
        .Run();
  }
}

}  // namespace umber::wgsl
