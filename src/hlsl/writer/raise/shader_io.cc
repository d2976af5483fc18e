#include "hlsl/writer/raise/shader_io.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/grid.h"
#include "core/transform/io_to_parameters.h"
#include "core/transform/stage_values.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/root_constants.h"

namespace umber::hlsl::writer {
namespace {

using core::Builder;
using core::Builtin;
using core::FlatSignature;
using core::kU32;
using core::Op;
using core::Space;
using core::StageValue;
using core::TypeId;
using core::Value;

// An array would take a register for each distance, so they go in vectors.
void AddClipDistances(Builder& b, FlatSignature& signature, const StageValue& output, Value array) {
  constexpr uint32_t kMaxComponents = 4;
  const uint32_t count = b.types()[output.type].count;
  for (uint32_t first = 0; first < count; first += kMaxComponents) {
    absl::InlinedVector<Value, kMaxComponents> parts;
    for (uint32_t i = first; i < std::min(count, first + kMaxComponents); ++i)
      parts.push_back(b.Extract(array, i));
    const TypeId type = VectorType(core::Scalar::kF32, static_cast<uint32_t>(parts.size()));
    signature.AddOutput(output, parts.size() == 1 ? parts[0] : b.Add(Op::kConstruct, type, parts));
  }
}

class Direct3dIo final : public core::ParameterIoPolicy {
 public:
  explicit Direct3dIo(core::PassContext& context)
      : context_(context), module_(context.module), entry_(module_.entry_points.front()) {}

  // Locations, the position, then the rest: what only one stage has comes last.
  uint64_t PlaceOf(const core::IoAttributes& io) const override {
    if (io.location) return uint64_t{*io.location} + io.blend_source.value_or(0);
    return (uint64_t{1} << 33) + (io.builtin == Builtin::kPosition ? 0 : Index(io.builtin));
  }

  bool Has(Builtin input) const override {
    switch (input) {
      case Builtin::kGlobalInvocationIndex:
      case Builtin::kWorkgroupIndex:
      case Builtin::kNumWorkgroups:
      case Builtin::kSubgroupInvocationId:
      case Builtin::kSubgroupSize:
      case Builtin::kSubgroupId:
      case Builtin::kNumSubgroups: return false;
      default: return true;
    }
  }

  void AddNeeds(FlatSignature& signature) override {
    for (const StageValue& input : entry_.inputs) {
      switch (input.attributes.builtin) {
        case Builtin::kGlobalInvocationIndex:
          signature.Need(Builtin::kGlobalInvocationId, core::kVec3U);
          break;
        case Builtin::kWorkgroupIndex: signature.Need(Builtin::kWorkgroupId, core::kVec3U); break;
        case Builtin::kSubgroupId:
        case Builtin::kNumSubgroups: signature.Need(Builtin::kLocalInvocationIndex, kU32); break;
        default: break;
      }
    }
    for (const core::GlobalId id : module_.live_globals) {
      if (SpaceOf(module_.globals[id].type) == Space::kWorkgroup &&
          context_.options.zero_workgroup_memory) {
        signature.Need(Builtin::kLocalInvocationIndex, kU32);
      }
    }
  }

  Value Input(Builder& b, const FlatSignature& signature, const StageValue& input,
              Value parameter) override {
    switch (const Builtin builtin = input.attributes.builtin) {
      case Builtin::kVertexIndex:
      case Builtin::kInstanceIndex: return AddDrawOffset(context_, b, builtin, parameter);
      case Builtin::kPosition: return WithReciprocalW(b, parameter);
      case Builtin::kGlobalInvocationIndex:
      case Builtin::kWorkgroupIndex:
        return LinearIndex(b, builtin, [&](Builtin part) {
          return part == Builtin::kNumWorkgroups ? LoadWorkgroupCount(context_, b)
                                                 : signature.Parameter(part);
        });
      case Builtin::kNumWorkgroups: return LoadWorkgroupCount(context_, b);
      case Builtin::kSubgroupInvocationId: return b.Add(kLaneIndex, kU32);
      case Builtin::kSubgroupSize: return b.Add(kLaneCount, kU32);
      case Builtin::kSubgroupId: NumberSubgroups(b, signature); return subgroup_id_;
      case Builtin::kNumSubgroups: NumberSubgroups(b, signature); return subgroup_count_;
      default: return parameter;
    }
  }

  void Output(Builder& b, FlatSignature& signature, const StageValue& output,
              Value result) override {
    if (IsUnread(output)) return;
    Value value = output.member ? b.Extract(result, *output.member) : result;
    if (output.attributes.builtin == Builtin::kFragDepth) value = ClampDepth(context_, b, value);
    if (output.attributes.builtin == Builtin::kClipDistances)
      return AddClipDistances(b, signature, output, value);
    StageValue written = output;
    // A promise about depth would make the position's sampling change.
    if (signature.Parameter(Builtin::kPosition))
      written.attributes.depth_mode = core::DepthMode::kAny;
    signature.AddOutput(written, value);
  }

 private:
  // Direct3D does not say how a workgroup divides into waves, so each wave takes a number.
  void NumberSubgroups(Builder& b, const FlatSignature& signature) {
    if (subgroup_id_) return;
    const Value counter = module_.AddGlobal(
        {.name = module_.symbols.InternStable("subgroup_count"),
         .type = PointerType(Space::kWorkgroup, b.types().Atomic(core::Scalar::kU32)),
         .span = entry_.span});
    b.If(b.Binary(Op::kEqual, signature.Parameter(Builtin::kLocalInvocationIndex), b.U32(0)));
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
  const core::EntryPoint& entry_;
  Value subgroup_id_;
  Value subgroup_count_;
};

}  // namespace

void WrapEntryPoint(core::PassContext& context) {
  core::Module& module = context.module;
  core::EntryPoint& entry = module.entry_points.front();
  AddDefaultBlocks(context);
  // Direct3D orders each access by the type of its resource.
  if (module.functions[entry.function].features.Has(Op::kBeginInterlock)) {
    core::Rewriter(context).Rewrite(
        entry.function, {Op::kBeginInterlock, Op::kEndInterlock},
        [](core::Rewriter&, const core::Instruction&) { return core::kDone; });
  }
  Direct3dIo policy(context);
  IoToParameters(context, entry, policy);
}

core::Replacement FindBuiltinInput(core::Rewriter& b, const core::Instruction& instruction) {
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
