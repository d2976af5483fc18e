#include "hlsl/writer/raise/shader_io.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/grid.h"
#include "core/transform/pass_tools.h"
#include "core/transform/stage_values.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/registers.h"

namespace umber::hlsl::writer {
namespace {

using core::StageValue;

// Locations, the position, then the rest: what only one stage has comes last. No two are the same.
uint64_t PlaceOf(const StageValue& value) {
  const core::IoAttributes& io = value.attributes;
  if (io.location) return uint64_t{*io.location} + io.blend_source.value_or(0);
  return (uint64_t{1} << 33) + (io.builtin == Builtin::kPosition ? 0 : Index(io.builtin));
}

// The built-in parameter that an input comes from, if any. It is the input itself, if Direct3D has
// that.
Builtin SourceOf(Builtin input) {
  switch (input) {
    case Builtin::kGlobalInvocationIndex: return Builtin::kGlobalInvocationId;
    case Builtin::kWorkgroupIndex: return Builtin::kWorkgroupId;
    case Builtin::kSubgroupId:
    case Builtin::kNumSubgroups: return Builtin::kLocalInvocationIndex;
    case Builtin::kNumWorkgroups:
    case Builtin::kSubgroupInvocationId:
    case Builtin::kSubgroupSize: return Builtin::kNone;
    default: return input;
  }
}

class Wrapper {
 public:
  explicit Wrapper(core::PassContext& context)
      : context_(context), module_(context.module), entry_(module_.entry_points.front()) {
    parameters_.reserve(entry_.inputs.size() + 1);
    outputs_.reserve(entry_.outputs.size() + 1);
  }

  void Run() {
    ChooseParameters();
    std::ranges::sort(entry_.outputs, {}, PlaceOf);
    core::Function wrapper{.name = entry_.name, .span = entry_.span};
    const auto values = static_cast<uint32_t>(entry_.inputs.size() + entry_.outputs.size());
    wrapper.body.Reserve(2 * values + 8, 2 * values);
    Builder b(module_, wrapper);
    b.set_location(entry_.span.begin);
    AddParameters(b, parameters_);
    const Value result =
        CallWithInputs(b, entry_, [&](const StageValue& input) { return Input(b, input); });
    if (!entry_.outputs.empty()) b.Name(result, "result");
    for (const StageValue& output : entry_.outputs) Output(b, output, result);
    wrapper.return_type = ReturnOutputs(b, outputs_, results_);
    entry_.function = module_.AddFunction(std::move(wrapper));
    entry_.inputs = std::move(parameters_);
    entry_.outputs = std::move(outputs_);
  }

 private:
  void ChooseParameters() {
    for (const StageValue& input : entry_.inputs) {
      const Builtin builtin = input.attributes.builtin;
      if (SourceOf(builtin) == builtin) parameters_.push_back(input);
    }
    for (const StageValue& input : entry_.inputs) Need(SourceOf(input.attributes.builtin));
    const auto is_shared = [](const core::Global& global) {
      return SpaceOf(global.type) == Space::kWorkgroup;
    };
    if (context_.options.zero_workgroup_memory && AnyGlobal(module_, is_shared))
      Need(Builtin::kLocalInvocationIndex);
    std::ranges::sort(parameters_, {}, PlaceOf);
  }

  void Need(Builtin builtin) {
    if (builtin == Builtin::kNone || Parameter(builtin)) return;
    parameters_.push_back(
        {.name = module_.symbols.InternStable(core::kBuiltinNames[Index(builtin)]),
         .type = builtin == Builtin::kLocalInvocationIndex ? kU32 : core::kVec3U,
         .attributes = {builtin}});
  }

  // Absent if there is no such parameter.
  Value Parameter(Builtin builtin) const {
    for (uint32_t i = 0; i < parameters_.size(); ++i) {
      if (parameters_[i].attributes.builtin == builtin) return Value::Local(i);
    }
    return {};
  }

  // The value that the shader gets.
  Value Input(Builder& b, const StageValue& input) {
    switch (const Builtin builtin = input.attributes.builtin) {
      case Builtin::kVertexIndex:
      case Builtin::kInstanceIndex: return AddDrawOffset(context_, b, builtin, Parameter(builtin));
      case Builtin::kPosition: return WithReciprocalW(b, Parameter(builtin));
      case Builtin::kGlobalInvocationIndex:
      case Builtin::kWorkgroupIndex:
        return LinearIndex(b, builtin, [&](Builtin part) {
          return part == Builtin::kNumWorkgroups ? LoadWorkgroupCount(context_, b)
                                                 : Parameter(part);
        });
      case Builtin::kNumWorkgroups: return LoadWorkgroupCount(context_, b);
      case Builtin::kSubgroupInvocationId: return b.Add(kLaneIndex, kU32);
      case Builtin::kSubgroupSize: return b.Add(kLaneCount, kU32);
      case Builtin::kSubgroupId: NumberSubgroups(b); return subgroup_id_;
      case Builtin::kNumSubgroups: NumberSubgroups(b); return subgroup_count_;
      default:
        return Value::Local(
            std::ranges::lower_bound(parameters_, PlaceOf(input), {}, PlaceOf)->parameter);
    }
  }

  void AddOutput(const StageValue& output, Value value) {
    outputs_.push_back(output);
    results_.push_back(value);
  }

  // An array would take a register for each distance, so they go in vectors.
  void AddClipDistances(Builder& b, const StageValue& output, Value array) {
    constexpr uint32_t kMaxComponents = 4;
    const uint32_t count = b.types()[output.type].count;
    for (uint32_t first = 0; first < count; first += kMaxComponents) {
      absl::InlinedVector<Value, kMaxComponents> parts;
      for (uint32_t i = first; i < std::min(count, first + kMaxComponents); ++i)
        parts.push_back(b.Extract(array, i));
      const TypeId type = VectorType(Scalar::kF32, static_cast<uint32_t>(parts.size()));
      AddOutput(output, parts.size() == 1 ? parts[0] : b.Add(Op::kConstruct, type, parts));
    }
  }

  void Output(Builder& b, const StageValue& output, Value result) {
    if (IsUnread(output)) return;
    Value value = output.member ? b.Extract(result, *output.member) : result;
    if (output.attributes.builtin == Builtin::kFragDepth) value = ClampDepth(context_, b, value);
    if (output.attributes.builtin == Builtin::kClipDistances)
      return AddClipDistances(b, output, value);
    AddOutput(output, value);
    // A promise about depth would make the position's sampling change.
    if (Parameter(Builtin::kPosition))
      outputs_.back().attributes.depth_mode = core::DepthMode::kAny;
  }

  // Direct3D does not say how a workgroup divides into waves, so each wave takes a number.
  void NumberSubgroups(Builder& b) {
    if (subgroup_id_) return;
    const Value counter =
        module_.AddGlobal({.name = module_.symbols.InternStable("subgroup_count"),
                           .type = PointerType(Space::kWorkgroup, b.types().Atomic(Scalar::kU32)),
                           .span = entry_.span});
    b.If(b.Binary(Op::kEqual, Parameter(Builtin::kLocalInvocationIndex), b.U32(0)));
    b.Add(Op::kAtomicStore, core::kVoid, {counter, b.U32(0)});
    b.EndIf();
    b.Add(Op::kWorkgroupBarrier);
    b.If(b.Add(Op::kSubgroupElect, core::kBool));
    b.Yield(b.Add(Op::kAtomicAdd, kU32, {counter, b.U32(1)}));
    b.Else();
    b.Yield(b.U32(0));
    subgroup_id_ = b.Unary(Op::kSubgroupBroadcastFirst, b.EndIf(kU32));
    b.Add(Op::kWorkgroupBarrier);
    subgroup_count_ = b.Add(Op::kAtomicLoad, kU32, {counter});
  }

  bool IsUnread(const StageValue& output) const {
    const auto& read = context_.options.hlsl.fragment_locations;
    return read && entry_.stage == core::Stage::kVertex && output.attributes.location &&
           std::ranges::count(*read, *output.attributes.location) == 0;
  }

  core::PassContext& context_;
  core::Module& module_;
  core::EntryPoint& entry_;
  std::vector<StageValue> parameters_;
  std::vector<StageValue> outputs_;
  core::Parts results_;  // One for each output.
  Value subgroup_id_;
  Value subgroup_count_;
};

}  // namespace

void AddParameters(Builder& b, std::span<StageValue> inputs) {
  for (StageValue& input : inputs) {
    const Value parameter = b.Name(b.Param(input.type), input.name);
    input = {input.name, input.type, parameter.local(), {}, input.attributes};
  }
}

TypeId ReturnOutputs(Builder& b, std::span<StageValue> outputs, std::span<const Value> values) {
  Symbols& symbols = b.module().symbols;
  absl::InlinedVector<core::Member, 8> members;
  for (StageValue& output : outputs) {
    const auto member = static_cast<uint32_t>(members.size());
    const Symbol name = output.name != Symbol::kNone ? output.name : symbols.InternStable("value");
    output = {name, b.TypeOf(values[member]), 0, member, output.attributes};
    members.push_back({name, output.type});
  }
  if (members.empty()) {
    b.Return();
    return core::kVoid;
  }
  const TypeId type = b.types().AddPackedStruct(symbols.InternStable("Outputs"), members);
  b.Return(b.Name(b.Add(Op::kConstruct, type, values), "outputs"));
  return type;
}

void IoToParameters(core::PassContext& context) {
  core::Module& module = context.module;
  core::EntryPoint& entry = module.entry_points.front();
  AddDefaultBlocks(context);
  // Direct3D orders each access by the type of its resource.
  if (module.functions[entry.function].features.Has(Op::kBeginInterlock)) {
    Rewriter(context).Rewrite(entry.function, {Op::kBeginInterlock, Op::kEndInterlock},
                              [](Rewriter&, const Instruction&) { return kDone; });
  }
  if (std::exchange(entry.io_form, core::IoForm::kParameters) == core::IoForm::kParameters) {
    Wrapper(context).Run();
  } else if (!entry.inputs.empty() || !entry.outputs.empty()) {
    ReplaceStageVariables(context);
  }
}

Replacement FindBuiltinInput(Rewriter& b, const Instruction& instruction) {
  const auto builtin = static_cast<Builtin>(instruction.operand().literal());
  if (builtin == Builtin::kSubgroupInvocationId) return b.Add(kLaneIndex, kU32);
  if (builtin == Builtin::kSubgroupSize) return b.Add(kLaneCount, kU32);
  const core::EntryPoint& entry = b.module().entry_points.front();
  if (&b.old_function() == &b.module().functions[entry.function]) {
    for (const StageValue& input : entry.inputs) {
      if (input.attributes.builtin == builtin) return Value::Local(input.parameter);
    }
  }
  b.context().diagnostics.Error(
      Span::At(b.location()),
      Concat("'", core::kBuiltinNames[Index(builtin)], "' is not implemented for HLSL output"));
  return b.Zero(instruction.type);
}

}  // namespace umber::hlsl::writer
