#include "hlsl/writer/raise/shader_io.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "core/transform/stage_inputs.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

using core::Builder;
using core::Builtin;
using core::kU32;
using core::Op;
using core::Space;
using core::StageValue;
using core::TypeId;
using core::Value;

constexpr uint32_t kMaxLanes = 4;

// Locations, the position, then the rest: what only one stage has comes last.
uint64_t PlaceInSignature(const StageValue& value) {
  const core::IoAttributes& io = value.attributes;
  if (io.location) return uint64_t{*io.location} + io.blend_source.value_or(0);
  return (uint64_t{1} << 33) + (io.builtin == Builtin::kPosition ? 0 : Index(io.builtin));
}

bool HasSemantic(Builtin builtin) {
  return builtin < Builtin::kGlobalInvocationIndex || builtin == Builtin::kWorkgroupId;
}

std::optional<uint32_t> FindBuiltin(std::span<const StageValue> values, Builtin builtin) {
  for (uint32_t i = 0; i < values.size(); ++i) {
    if (values[i].attributes.builtin == builtin) return i;
  }
  return std::nullopt;
}

// Reports a uniform buffer that is bound where root constants go.
void CheckRegisterIsFree(core::PassContext& context, uint32_t number) {
  const core::BindingPoint binding = {context.options.hlsl.root_constant_space, number};
  for (const core::GlobalId id : context.module.live_globals) {
    const core::Global& global = context.module.globals[id];
    if (SpaceOf(global.type) != Space::kUniform || global.binding != binding) continue;
    context.diagnostics.Error(
        global.span, Concat("'", context.module.symbols[global.name], "' is bound to register b",
                            number, " of space ", binding.group, ", which holds root constants"));
  }
}

class Wrapper {
 public:
  explicit Wrapper(core::PassContext& context)
      : context_(context),
        module_(context.module),
        entry_(module_.entry_points.front()),
        function_{.name = entry_.name, .span = entry_.span},
        b_(module_, function_) {}

  void Build() {
    const auto values = static_cast<uint32_t>(entry_.inputs.size() + entry_.outputs.size());
    function_.body.Reserve(2 * values + 8, 2 * values);
    b_.set_location(entry_.span.begin);
    ChooseParameters();
    for (uint32_t i = 0; i < parameters_.size(); ++i) {
      parameters_[i].parameter = i;
      parameters_[i].member.reset();
      b_.Name(b_.Param(parameters_[i].type), parameters_[i].name);
    }
    ReturnOutputs(
        CallWithInputs(b_, entry_, [&](const StageValue& input) { return InputValue(input); }));
    entry_.inputs = std::move(parameters_);
    entry_.function = module_.AddFunction(std::move(function_));
  }

 private:
  Symbol NameOf(Builtin builtin) {
    return module_.symbols.InternStable(core::kBuiltinNames[Index(builtin)]);
  }

  void Need(Builtin builtin, TypeId type) {
    if (FindBuiltin(parameters_, builtin)) return;
    parameters_.push_back({.name = NameOf(builtin), .type = type, .attributes = {builtin}});
  }

  void ChooseParameters() {
    parameters_.reserve(entry_.inputs.size() + 1);
    for (const StageValue& input : entry_.inputs) {
      if (HasSemantic(input.attributes.builtin)) parameters_.push_back(input);
    }
    for (const StageValue& input : entry_.inputs) {
      switch (input.attributes.builtin) {
        case Builtin::kGlobalInvocationIndex:
          Need(Builtin::kGlobalInvocationId, core::kVec3U);
          break;
        case Builtin::kWorkgroupIndex: Need(Builtin::kWorkgroupId, core::kVec3U); break;
        case Builtin::kSubgroupId:
        case Builtin::kNumSubgroups: Need(Builtin::kLocalInvocationIndex, kU32); break;
        default: break;
      }
    }
    for (const core::GlobalId id : module_.live_globals) {
      const Space space = SpaceOf(module_.globals[id].type);
      if (space == Space::kImmediate) CheckRegisterIsFree(context_, kImmediateRegister);
      if (space == Space::kWorkgroup && context_.options.zero_workgroup_memory) {
        Need(Builtin::kLocalInvocationIndex, kU32);
      }
    }
    std::ranges::sort(parameters_, {}, PlaceInSignature);
  }

  Value Parameter(const StageValue& input) const {
    const auto found =
        std::ranges::lower_bound(parameters_, PlaceInSignature(input), {}, PlaceInSignature);
    return Value::Local(found->parameter);
  }
  Value Parameter(Builtin builtin) const { return Parameter({.attributes = {builtin}}); }

  // A dispatch's workgroup counts, or a draw's first vertex and first instance.
  Value RootConstants() {
    if (!root_constants_) {
      root_constants_ =
          AddRootConstants(context_, "root_constants", core::kVec3U, kRootConstantRegister);
    }
    return root_constants_;
  }

  // Direct3D does not say how a workgroup divides into waves, so each wave takes a number.
  void NumberSubgroups() {
    if (subgroup_id_) return;
    const Value counter = module_.AddGlobal(
        {.name = module_.symbols.InternStable("subgroup_count"),
         .type = PointerType(Space::kWorkgroup, b_.types().Atomic(core::Scalar::kU32)),
         .span = entry_.span});
    b_.If(b_.Binary(Op::kEqual, Parameter(Builtin::kLocalInvocationIndex), b_.U32(0)));
    b_.Add(Op::kAtomicStore, core::kVoid, {counter, b_.U32(0)});
    b_.EndIf();
    b_.Add(Op::kWorkgroupBarrier);
    b_.If(b_.Add(Op::kSubgroupElect, core::kBool));
    b_.Yield(b_.Add(Op::kAtomicAdd, kU32, {counter, b_.U32(1)}));
    b_.Else();
    b_.Yield(b_.U32(0));
    subgroup_id_ = b_.Unary(Op::kSubgroupBroadcastFirst, b_.EndIf(kU32));
    b_.Add(Op::kWorkgroupBarrier);
    subgroup_count_ = b_.Add(Op::kAtomicLoad, kU32, {counter});
  }

  Value InputValue(const StageValue& input) {
    const Builtin builtin = input.attributes.builtin;
    switch (builtin) {
      case Builtin::kVertexIndex:
      case Builtin::kInstanceIndex: {
        if (!context_.options.hlsl.offset_draw_indices) return Parameter(input);
        const Value first = b_.Access(RootConstants(), b_.U32(builtin == Builtin::kInstanceIndex));
        return b_.Binary(Op::kAdd, Parameter(input), b_.Load(first));
      }
      case Builtin::kPosition: {  // Direct3D gives w, and WGSL its reciprocal.
        const Value xyz = b_.Swizzle(Parameter(input), {0, 1, 2});
        const Value w = b_.Extract(Parameter(input), 3);
        return b_.Add(Op::kConstruct, input.type,
                      {xyz, b_.Binary(Op::kDiv, b_.Number(core::kF32, 1), w)});
      }
      case Builtin::kGlobalInvocationIndex:
        return Linearize(b_, Parameter(Builtin::kGlobalInvocationId),
                         GridSize(b_, entry_, b_.Load(RootConstants())));
      case Builtin::kWorkgroupIndex:
        return Linearize(b_, Parameter(Builtin::kWorkgroupId), b_.Load(RootConstants()));
      case Builtin::kNumWorkgroups: return b_.Load(RootConstants());
      case Builtin::kSubgroupInvocationId: return b_.Add(kLaneIndex, kU32);
      case Builtin::kSubgroupSize: return b_.Add(kLaneCount, kU32);
      case Builtin::kSubgroupId: NumberSubgroups(); return subgroup_id_;
      case Builtin::kNumSubgroups: NumberSubgroups(); return subgroup_count_;
      default: return Parameter(input);
    }
  }

  bool IsUnread(const StageValue& output) const {
    const auto& read = context_.options.hlsl.fragment_locations;
    return read && entry_.stage == core::Stage::kVertex && output.attributes.location &&
           std::ranges::count(*read, *output.attributes.location) == 0;
  }

  void AddOutput(StageValue output, Value value) {
    if (output.name == Symbol::kNone) output.name = module_.symbols.InternStable("value");
    // A promise about depth would make the position's sampling change.
    if (output.attributes.builtin == Builtin::kFragDepth &&
        FindBuiltin(parameters_, Builtin::kPosition)) {
      output.attributes.depth_mode = core::DepthMode::kAny;
    }
    output.type = b_.TypeOf(value);
    output.member = static_cast<uint32_t>(members_.size());
    members_.push_back({output.name, output.type});
    results_.push_back(value);
    entry_.outputs.push_back(output);
  }

  // An array would take a register for each distance, so they go in vectors.
  void AddClipDistances(const StageValue& output, Value array) {
    const uint32_t count = b_.types()[output.type].count;
    for (uint32_t first = 0; first < count; first += kMaxLanes) {
      absl::InlinedVector<Value, kMaxLanes> lanes;
      for (uint32_t i = first; i < std::min(count, first + kMaxLanes); ++i) {
        lanes.push_back(b_.Extract(array, i));
      }
      const TypeId type = VectorType(core::Scalar::kF32, static_cast<uint32_t>(lanes.size()));
      AddOutput(output, lanes.size() == 1 ? lanes[0] : b_.Add(Op::kConstruct, type, lanes));
    }
  }

  void ReturnOutputs(Value result) {
    if (entry_.outputs.empty()) return b_.Return();
    std::vector<StageValue> outputs = std::exchange(entry_.outputs, {});
    entry_.outputs.reserve(outputs.size() + 1);
    std::ranges::sort(outputs, {}, PlaceInSignature);
    b_.Name(result, "result");
    for (const StageValue& output : outputs) {
      if (IsUnread(output)) continue;
      const Value value = output.member ? b_.Extract(result, *output.member) : result;
      if (output.attributes.builtin == Builtin::kClipDistances) {
        AddClipDistances(output, value);
      } else {
        AddOutput(output, value);
      }
    }
    function_.return_type =
        b_.types().AddPackedStruct(module_.symbols.InternStable("Outputs"), members_);
    b_.Return(b_.Name(b_.Add(Op::kConstruct, function_.return_type, results_), "outputs"));
  }

  core::PassContext& context_;
  core::Module& module_;
  core::EntryPoint& entry_;
  core::Function function_;
  Builder b_;
  std::vector<StageValue> parameters_;
  absl::InlinedVector<core::Member, 8> members_;
  absl::InlinedVector<Value, 8> results_;
  Value root_constants_;
  Value subgroup_id_;
  Value subgroup_count_;
};

}  // namespace

core::GlobalId AddRootConstants(core::PassContext& context, std::string_view name, TypeId type,
                                uint32_t number) {
  CheckRegisterIsFree(context, number);
  core::Module& module = context.module;
  return module.AddGlobal({.name = module.symbols.InternStable(name),
                           .type = PointerType(Space::kUniform, type, core::Access::kRead),
                           .span = module.entry_points.front().span,
                           .binding = {{context.options.hlsl.root_constant_space, number}}});
}

void WrapEntryPoint(core::PassContext& context) {
  // The HLSL reader makes such a wrapper itself.
  if (!context.module.from_hlsl()) Wrapper(context).Build();
}

core::Replacement FindBuiltinInput(core::Rewriter& b, const core::Instruction& instruction) {
  const auto builtin = static_cast<Builtin>(instruction.operand().literal());
  if (builtin == Builtin::kSubgroupInvocationId) return b.Add(kLaneIndex, kU32);
  if (builtin == Builtin::kSubgroupSize) return b.Add(kLaneCount, kU32);
  if (b.module().from_hlsl()) {
    b.context().diagnostics.Error(
        Span::At(b.location()),
        Concat("'", core::kBuiltinNames[Index(builtin)], "' is not implemented for HLSL output"));
    return b.Zero(instruction.type);
  }
  if (const auto parameter = FindBuiltin(b.module().entry_points.front().inputs, builtin)) {
    return Value::Local(*parameter);
  }
  b.context().diagnostics.InternalError(
      Concat("the entry point has no '", core::kBuiltinNames[Index(builtin)], "'"));
  return b.Zero(instruction.type);
}

}  // namespace umber::hlsl::writer
