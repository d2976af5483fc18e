#include "wgsl/language/uniformity/report.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/concat.h"
#include "wgsl/language/builtin_names.h"
#include "wgsl/language/type_names.h"
#include "wgsl/language/uniformity/collectives.h"

namespace umber::wgsl::uniformity {
namespace {

using core::Body;
using core::Instruction;
using core::Op;
using core::Value;

// Past this many, only the source is still shown.
constexpr uint32_t kMaxSteps = 12;

std::string_view BuiltinFunctionName(const Instruction& instruction) {
  if (instruction.op == Op::kTextureSample) {
    BuiltinName name = BuiltinName::textureSample;
    if (instruction.slot(core::TextureSlot::kBias)) name = BuiltinName::textureSampleBias;
    if (instruction.slot(core::TextureSlot::kDepthReference))
      name = BuiltinName::textureSampleCompare;
    return kBuiltinFunctionNames[Index(name)];
  }
  return kBuiltinFunctionNames[std::ranges::find(kBuiltinFunctionOps, instruction.op) -
                               kBuiltinFunctionOps];
}

class Reporter {
 public:
  Reporter(const core::Module& module, const Collectives& collectives, const Graph& graph,
           std::span<const Summary> summaries, Diagnostics& diagnostics)
      : module_(module),
        scope_(collectives.scope()),
        rule_(collectives.rule()),
        graph_(graph),
        summaries_(summaries),
        diagnostics_(diagnostics) {}

  void Report(const Requirement& failed, std::string_view error);

 private:
  const Body& BodyOf(core::FunctionId id) const { return module_.functions[id].body; }
  std::string Quote(Symbol name) const { return Concat("'", module_.symbols[name], "'"); }
  std::string Callee(const Instruction& call) const {
    return Quote(module_.functions[call.callee()].name);
  }
  std::string RootName(const Body& body, Value pointer) const;

  void Step(core::FunctionId function, uint32_t position, std::string message);
  void ReportBuiltin(const Requirement& requirement);
  void NoteCall(const Requirement& requirement);
  void NotePath(const Requirement& requirement);
  void NoteSource(core::FunctionId function, NodeId source);
  std::string DescribeStep(const Body& body, uint32_t position) const;
  std::string DescribeInput(core::FunctionId function, uint32_t parameter) const;

  const core::Module& module_;
  Scope scope_;
  DiagnosticRule rule_;
  const Graph& graph_;
  std::span<const Summary> summaries_;
  Diagnostics& diagnostics_;
  uint32_t steps_ = 0;
};

std::string Reporter::RootName(const Body& body, Value pointer) const {
  while (pointer.is_local() && body.op(pointer.local()) != Op::kVar &&
         body.op(pointer.local()) != Op::kParam) {
    pointer = body[pointer.local()].base();
  }
  return Quote(pointer.is_local() ? body.name(pointer.local())
                                  : module_.globals[pointer.global()].name);
}

void Reporter::Step(core::FunctionId function, uint32_t position, std::string message) {
  if (++steps_ <= kMaxSteps) {
    diagnostics_.Note(Span::At(BodyOf(function).location(position)), std::move(message));
  } else if (steps_ == kMaxSteps + 1) {
    diagnostics_.Note({}, "further steps are not shown");
  }
}

void Reporter::ReportBuiltin(const Requirement& requirement) {
  const Body& body = BodyOf(requirement.function);
  const Instruction call = body[requirement.position];
  const std::string_view name = BuiltinFunctionName(call);
  const char* uniform = scope_ == Scope::kSubgroup ? "subgroup-uniform" : "uniform";
  const char* operand = IsBarrier(call.op)                   ? "pointer"
                        : call.op == Op::kSubgroupShuffleXor ? "mask"
                                                             : "delta";
  std::string message = requirement.input == kCallSiteInput
                            ? Concat("'", name, "' must be called in ", uniform, " control flow")
                            : Concat("the ", operand, " given to '", name, "' must be ", uniform);
  if (!IsBarrier(call.op)) message += Concat(" [", kDiagnosticRuleNames[Index(rule_)], "]");
  diagnostics_.Report(requirement.severity, Span::At(body.location(requirement.position)),
                      std::move(message));
}

void Reporter::NoteCall(const Requirement& requirement) {
  const Instruction call = BodyOf(requirement.function)[requirement.position];
  std::string message = Concat(Callee(call), " is called here");
  if (requirement.input != kCallSiteInput) {
    const Symbol parameter = BodyOf(call.callee()).name(ParameterOf(requirement.input));
    message = Concat(Quote(parameter), " gets its value from this call to ", Callee(call));
  }
  Step(requirement.function, requirement.position, std::move(message));
}

std::string Reporter::DescribeStep(const Body& body, uint32_t position) const {
  const Instruction instruction = body[position];
  switch (instruction.op) {
    case Op::kIf: return "control flow depends on this condition";
    case Op::kSwitch: return "control flow depends on this selector";
    case Op::kWhile:
    case Op::kBreakIf: return "the number of iterations depends on this condition";
    case Op::kVar:
      return Concat("that depends on ", Quote(body.name(position)), ", initialized here");
    case Op::kStore:
      return Concat("that depends on ", RootName(body, instruction.pointer()), ", assigned here");
    case Op::kParam: return Concat("that depends on the parameter ", Quote(body.name(position)));
    default:
      return Concat("that depends on a variable that ", Callee(instruction), " gets a pointer to");
  }
}

// A node that is passed through only for the control flow around it is no step.
void Reporter::NotePath(const Requirement& requirement) {
  const Body& body = BodyOf(requirement.function);
  std::vector<uint32_t> positions;
  NodeId previous = NodeId::kUniform;
  for (NodeId id = requirement.reached; id != NodeId::kUniform; id = graph_[id].reached_from) {
    const Node& node = graph_[id];
    if (node.position != kNoPosition && !node.is_source()) {
      const bool is_branch = IsControl(body.op(node.position));
      if (!is_branch || node.first == previous) positions.push_back(node.position);
    }
    previous = id;
  }
  for (auto position = positions.rbegin(); position != positions.rend(); ++position) {
    Step(requirement.function, *position, DescribeStep(body, *position));
  }
}

std::string Reporter::DescribeInput(core::FunctionId function, uint32_t parameter) const {
  const core::EntryPoint& entry_point = *summaries_[Index(function)].entry_point;
  const core::StageValue& input =
      *std::ranges::find_if(entry_point.inputs, [&](const core::StageValue& one) {
        return one.parameter == parameter &&
               !IsUniform(one.attributes.builtin, entry_point.stage, scope_);
      });
  const std::string name = Quote(BodyOf(function).name(parameter));
  const core::Builtin builtin = input.attributes.builtin;
  const std::string what =
      builtin == core::Builtin::kNone
          ? "a user-defined input"
          : Concat("the built-in value '", core::kBuiltinNames[Index(builtin)], "'");
  if (!input.member) return Concat(name, " is ", what, ", which may differ between invocations");
  return Concat("all of ", name, " counts as non-uniform, since its member ", Quote(input.name),
                " is ", what);
}

void Reporter::NoteSource(core::FunctionId function, NodeId source) {
  for (; graph_[source].second != NodeId::kUniform; source = graph_[source].second) {
    const Instruction call = BodyOf(function)[graph_[source].position];
    Step(function, graph_[source].position,
         Concat("this call to ", Callee(call), " may produce a non-uniform value"));
    function = call.callee();
  }

  const Body& body = BodyOf(function);
  const uint32_t position = graph_[source].position;
  const Instruction instruction = body[position];
  std::string message;
  if (instruction.op == Op::kParam) {
    message = DescribeInput(function, position);
  } else if (instruction.op == Op::kLoad) {
    const core::Space space = SpaceOf(module_.TypeOf(body, instruction.pointer()));
    message = Concat("this read of ", RootName(body, instruction.pointer()),
                     " may differ between invocations, since it is writable '", SpaceName(space),
                     "' memory");
  } else {
    message = Concat("the result of '", BuiltinFunctionName(instruction),
                     "' may differ between invocations");
  }
  diagnostics_.Note(Span::At(body.location(position)), std::move(message));
}

void Reporter::Report(const Requirement& failed, std::string_view error) {
  std::vector<const Requirement*> chain;
  for (const Requirement* link = &failed; link != nullptr; link = link->cause)
    chain.push_back(link);
  for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
    if ((*link)->cause != nullptr) {
      NoteCall(**link);
    } else if (error.empty()) {
      ReportBuiltin(**link);
    } else {
      diagnostics_.Error(Span::At(BodyOf((*link)->function).location((*link)->position)),
                         std::string(error));
    }
    if (steps_ <= kMaxSteps) NotePath(**link);
  }
  NoteSource(failed.function, failed.reached);
}

}  // namespace

void ReportFailure(const core::Module& module, const Collectives& collectives, const Graph& graph,
                   std::span<const Summary> summaries, const Requirement& failed,
                   Diagnostics& diagnostics, std::string_view error) {
  Reporter(module, collectives, graph, summaries, diagnostics).Report(failed, error);
}

}  // namespace umber::wgsl::uniformity
