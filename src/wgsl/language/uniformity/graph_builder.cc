#include "wgsl/language/uniformity/graph_builder.h"

#include <utility>

#include "base/compiler.h"

namespace umber::wgsl::uniformity {

using core::Instruction;
using core::Op;
using core::Value;

constexpr uint32_t kCollective = core::ops::kTexture | core::ops::kAtomic | core::ops::kBarrier |
                                 core::ops::kDerivative | core::ops::kSubgroup;
constexpr core::Features kUniformInSubgroup = {Op::kSubgroupAdd,
                                               Op::kSubgroupAll,
                                               Op::kSubgroupAnd,
                                               Op::kSubgroupAny,
                                               Op::kSubgroupBallot,
                                               Op::kSubgroupBroadcast,
                                               Op::kSubgroupBroadcastFirst,
                                               Op::kSubgroupMax,
                                               Op::kSubgroupMin,
                                               Op::kSubgroupMul,
                                               Op::kSubgroupOr,
                                               Op::kSubgroupXor};

bool GraphBuilder::Build(core::FunctionId id, uint64_t max_nodes) {
  const core::Function& function = module_.functions[id];
  function_ = id;
  body_ = &function.body;
  graph_.Prepare(body_->size());
  variables_.BeginFunction();
  if (locals_.size() < body_->size()) locals_.resize(body_->size());
  constructs_.reserve(16);
  requirements_.clear();
  ends_with_outer_.clear();
  result_ = NodeId::kUniform;
  jumps_ = 0;
  reachable_ = true;

  const uint32_t parameters = function.parameter_count();
  AddParameters(parameters);
  for (position_ = parameters; position_ < body_->size(); ++position_) {
    Visit((*body_)[position_]);
    if (variables_.record_count() > max_nodes || graph_.size() > max_nodes) return false;
  }
  return true;
}

void GraphBuilder::AddParameters(uint32_t count) {
  const auto add_input = [&](uint32_t position) {
    return graph_.Add(NodeId::kUniform, NodeId::kUniform, position);
  };
  first_input_ = add_input(kNoPosition);
  flow_ = first_input_;
  for (uint32_t i = 0; i < count; ++i) {
    locals_[i] = {add_input(i)};
    const NodeId contents = add_input(i);
    if (IsVariable(Value::Local(i))) locals_[i].root = variables_.Declare(contents);
  }
  const core::EntryPoint* entry_point = summaries_[Index(function_)].entry_point;
  if (entry_point == nullptr) return;
  for (const core::StageValue& input : entry_point->inputs) {
    if (IsUniform(input.attributes.builtin, entry_point->stage, collectives_.scope())) continue;
    graph_[locals_[input.parameter].value].first = NodeId::kNonUniform;
  }
}

NodeId GraphBuilder::LeftBehind(uint32_t parameter) {
  if (!IsVariable(Value::Local(parameter))) return NodeId::kUniform;
  return variables_.Returned(locals_[parameter].root);
}

bool GraphBuilder::IsVariable(Value pointer) const {
  return pointer.is_local() && SpaceOf(body_->type(pointer.local())) == core::Space::kFunction;
}

inline NodeId GraphBuilder::JoinAll(std::span<const Value> values) {
  NodeId all = NodeId::kUniform;
  for (const Value value : values) all = graph_.Join(all, ValueOf(value));
  return all;
}

// The value together with the control flow, in a node that names the instruction.
NodeId GraphBuilder::Consume(NodeId value) {
  return value == NodeId::kUniform && flow_ == first_input_ ? flow_
                                                            : graph_.Add(value, flow_, position_);
}

void GraphBuilder::Assign(Value pointer, NodeId value) {
  const VariableId variable = locals_[pointer.local()].root;
  const Op op = body_->op(pointer.local());
  if (op == Op::kVar || op == Op::kParam) return variables_.Write(variable, Consume(value));
  const NodeId part = Consume(graph_.Join(value, locals_[pointer.local()].indices));
  variables_.Write(variable, graph_.Join(part, variables_.Read(variable)));
}

NodeId GraphBuilder::VisitLoad(Value pointer) {
  if (IsVariable(pointer)) {
    // What a parameter points to stands for itself, wherever the caller's pointer leads.
    const Local& local = locals_[pointer.local()];
    return graph_.Join(local.indices, variables_.Read(local.root));
  }
  const core::TypeId type = module_.TypeOf(*body_, pointer);
  const bool is_mutable = CanWrite(AccessOf(type)) && SpaceOf(type) != core::Space::kHandle;
  return is_mutable ? graph_.AddSource(position_) : ValueOf(pointer);
}

UMBER_ALWAYS_INLINE inline void GraphBuilder::Visit(const Instruction& instruction) {
  Local& local = locals_[position_];
  switch (instruction.op) {
    case Op::kCall: local.value = VisitCall(instruction); break;
    case Op::kLoad: local.value = VisitLoad(instruction.pointer()); break;
    case Op::kStore:
      if (IsVariable(instruction.pointer())) {
        Assign(instruction.pointer(), ValueOf(instruction.stored_value()));
      }
      break;
    case Op::kVar:
      local = {NodeId::kUniform,
               variables_.Declare(Consume(ValueOf(instruction.optional_value())))};
      break;
    case Op::kAccess:
    case Op::kAccessGuarded: {
      const NodeId indices = JoinAll(instruction.indices());
      if (IsVariable(instruction.base())) {
        local = locals_[instruction.base().local()];
        local.indices = graph_.Join(local.indices, indices);
      }
      local.value = graph_.Join(ValueOf(instruction.base()), indices);
      break;
    }
    default:
      if (IsControl(instruction.op) || instruction.op == Op::kDiscard)
        return VisitControl(instruction);
      local.value = Is(instruction.op, kCollective) ? VisitCollective(instruction)
                                                    : JoinAll(instruction.operands);
  }
}

// Texture, atomic, barrier, derivative and subgroup operations.
NodeId GraphBuilder::VisitCollective(const Instruction& instruction) {
  const Op op = instruction.op;
  if (collectives_.ops().Has(op)) {
    if (const std::optional<Severity> severity = collectives_.SeverityAt(*body_, position_)) {
      requirements_.push_back({*severity, function_, position_, kCallSiteInput, flow_});
      if (const std::optional<uint32_t> operand = UniformOperand(op)) {
        requirements_.push_back({*severity, function_, position_, ValueInput(*operand),
                                 ValueOf(instruction.argument(*operand))});
      }
    }
  }

  bool varies = IsAtomicOp(op) || IsDerivative(op);
  if (op == Op::kTextureSample) {
    varies = TakesDerivatives(instruction);
  } else if (op == Op::kTextureLoad || op == Op::kTextureLoadGuarded) {
    const core::TypeId texture =
        module_.TypeOf(*body_, instruction.slot(core::TextureSlot::kTexture));
    varies = module_.types[texture].texture().access == core::Access::kReadWrite;
  } else if (IsSubgroupOp(op)) {
    varies = collectives_.scope() != Scope::kSubgroup || !kUniformInSubgroup.Has(op);
  }
  return varies ? graph_.AddSource(position_) : JoinAll(instruction.operands);
}

NodeId GraphBuilder::InputOf(const Instruction& call, uint32_t input) {
  if (input == kCallSiteInput) return NodeId::kUniform;
  const Value argument = call.call_arguments()[ParameterOf(input)];
  return input == ValueInput(ParameterOf(input)) ? ValueOf(argument) : VisitLoad(argument);
}

NodeId GraphBuilder::OutputOf(const Instruction& call, const Output& output) {
  if (output.source != NodeId::kUniform) return graph_.AddSource(position_, output.source);
  NodeId all = NodeId::kUniform;
  for (const uint32_t input : output.inputs) all = graph_.Join(all, InputOf(call, input));
  return all;
}

NodeId GraphBuilder::VisitCall(const Instruction& call) {
  const Summary& callee = summaries_[Index(call.callee())];
  for (const auto& [input, cause] : callee.demands) {
    const NodeId node = graph_.Join(InputOf(call, input), flow_);
    requirements_.push_back({cause->severity, function_, position_, input, node, cause});
  }
  if (callee.outputs.empty()) return NodeId::kUniform;

  // Every output depends on the variables as they were before the call.
  outputs_.clear();
  for (const Output& output : callee.outputs) outputs_.push_back(OutputOf(call, output));
  const std::span<const Value> arguments = call.call_arguments();
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    if (IsVariable(arguments[i])) Assign(arguments[i], outputs_[i + 1]);
  }
  return outputs_[0];
}

void GraphBuilder::VisitControl(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kIf: return BeginIf(instruction.condition());
    case Op::kElse: return EndBranch();
    case Op::kYield: {
      NodeId& yields = constructs_.back().yields;
      yields = graph_.Join(yields, graph_.Join(ValueOf(instruction.operand()), flow_));
      return;
    }
    case Op::kEndIf: locals_[position_].value = EndIf(); return;
    case Op::kSwitch:
      variables_.Open(RegionKind::kSwitch);
      return Begin(Consume(ValueOf(instruction.operand())), /*is_if=*/false);
    case Op::kCase: return BeginCase();
    case Op::kEndSwitch: return EndSwitch();
    case Op::kLoop:
    case Op::kLoopGuarded:
      variables_.Open(RegionKind::kLoop);
      return Begin(graph_.Add(flow_, NodeId::kUniform), /*is_if=*/false);
    case Op::kWhile:
    case Op::kBreakIf: flow_ = Consume(ValueOf(instruction.condition())); return variables_.Break();
    case Op::kContinuing: return BeginContinuing();
    case Op::kEndLoop: return EndLoop();
    case Op::kBreak:
      variables_.Break();
      jumps_ |= kBreak;
      break;
    case Op::kContinue:
      variables_.Continue();
      jumps_ |= kContinue;
      break;
    case Op::kReturn:
      if (const Value value = instruction.optional_value()) {
        result_ = graph_.Join(result_, graph_.Join(ValueOf(value), flow_));
      }
      variables_.Return();
      jumps_ |= kReturn;
      break;
    default: return;
  }
  reachable_ = false;
}

void GraphBuilder::Begin(NodeId inside, bool is_if) {
  constructs_.push_back({.before = flow_, .inside = inside, .outer_jumps = jumps_, .is_if = is_if});
  flow_ = inside;
  jumps_ = 0;
}

// Control flow converges again, unless some jump left the construct.
void GraphBuilder::End(NodeId after_jumps) {
  flow_ = jumps_ != 0 ? after_jumps : constructs_.back().before;
  jumps_ |= constructs_.back().outer_jumps;
  constructs_.pop_back();
}

// Whether another EndIf directly follows that of the `if` at this position.
bool GraphBuilder::EndsWithOuterIf(uint32_t position) {
  if (ends_with_outer_.empty()) {
    ends_with_outer_.resize(body_->size());
    std::vector<uint32_t> open;
    for (uint32_t i = 0; i < body_->size(); ++i) {
      if (body_->op(i) == Op::kIf) open.push_back(i);
      if (body_->op(i) != Op::kEndIf) continue;
      ends_with_outer_[open.back()] = body_->op(i + 1) == Op::kEndIf;
      open.pop_back();
    }
  }
  return ends_with_outer_[position];
}

// A chain of `else if`s has no limit on its length, so its regions must not nest.
void GraphBuilder::BeginIf(Value condition) {
  const bool in_else =
      !constructs_.empty() && constructs_.back().is_if && constructs_.back().in_later_part;
  const bool is_chained = in_else && EndsWithOuterIf(position_);
  if (!is_chained) variables_.Open(RegionKind::kIf);
  variables_.Open(RegionKind::kBranch);
  Begin(Consume(ValueOf(condition)), /*is_if=*/true);
  constructs_.back().is_chained = is_chained;
}

// Ends a case, or the first branch of an `if`.
void GraphBuilder::EndBranch() {
  if (std::exchange(reachable_, true)) variables_.LeaveBranch();
  variables_.Close();
  Construct& construct = constructs_.back();
  construct.ends = graph_.Join(construct.ends, std::exchange(flow_, construct.inside));
  construct.in_later_part = true;
}

NodeId GraphBuilder::EndIf() {
  if (!constructs_.back().in_later_part) EndBranch();
  const Construct construct = constructs_.back();
  if (!construct.is_chained) {
    if (reachable_) variables_.LeaveBranch();
    reachable_ = variables_.Close();
  }
  End(graph_.Join(construct.ends, flow_));
  return construct.yields;
}

void GraphBuilder::BeginCase() {
  if (std::exchange(constructs_.back().in_later_part, true)) EndBranch();
  variables_.Open(RegionKind::kBranch);
}

void GraphBuilder::EndSwitch() {
  EndBranch();
  reachable_ = variables_.Close();
  jumps_ &= ~kBreak;
  End(constructs_.back().ends);
}

void GraphBuilder::BeginContinuing() {
  if (reachable_) variables_.Continue();
  reachable_ = variables_.BeginContinuing();
  constructs_.back().in_later_part = true;
}

void GraphBuilder::EndLoop() {
  if (!constructs_.back().in_later_part) BeginContinuing();
  if (reachable_) graph_[constructs_.back().inside].second = flow_;
  reachable_ = variables_.Close();
  jumps_ &= kReturn;
  End(flow_);
}

}  // namespace umber::wgsl::uniformity
