#include "msl/writer/raise/shader_io.h"

#include <algorithm>
#include <vector>

#include "base/id_table.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/io_to_globals.h"
#include "core/transform/split_stage_values.h"
#include "core/transform/stage_values.h"
#include "msl/writer/builtins.h"

namespace umber::msl::writer {
namespace {

using core::Grain;
using core::Stage;

constexpr uint32_t kAllSamples = ~uint32_t{0};

// Rewrites the entry point's function, which alone has the loads and stores of these variables.
class StageVariables {
 public:
  explicit StageVariables(core::PassContext& context)
      : context_(context),
        module_(context.module),
        entry_(module_.entry_points.front()),
        options_(context.options.msl) {}

  void Run() {
    bool has_work = module_.functions[entry_.function].features.Has(Op::kBeginInterlock);
    std::vector<GlobalId> replaced;
    for (const GlobalId id : module_.live_globals) {
      const Space space = SpaceOf(module_.globals[id].type);
      if (!IsStageSpace(space)) continue;
      if (IsReplaced(id)) replaced.push_back(id);
      if (space == Space::kInput) continue;
      outputs_.push_back(module_.globals[id].io.builtin);
      has_work |= IsAdjusted(module_.globals[id]);
      // Metal's y points up already.
      if (module_.globals[id].io.as_in_direct3d) module_.globals.Edit(id).io.as_in_direct3d = false;
    }
    const bool is_vertex = entry_.stage == Stage::kVertex;
    adds_point_size_ = is_vertex && options_.point_size && !Writes(Builtin::kPointSize);
    adds_position_ =
        is_vertex && (!outputs_.empty() || adds_point_size_) && !Writes(Builtin::kPosition);
    adds_mask_ = entry_.stage == Stage::kFragment && options_.sample_mask != kAllSamples &&
                 !Writes(Builtin::kSampleMask);
    if (!has_work && replaced.empty() && !adds_position_ && !adds_point_size_ && !adds_mask_)
      return;

    std::erase_if(module_.live_globals, [&](GlobalId id) { return IsReplaced(id); });
    for (const GlobalId id : replaced) {
      core::Global global = module_.globals[id];
      if (IsPulled(global)) continue;
      global.type = WithPointee(global.type, MetalTypeOf(global));
      retyped_[id] = module_.AddGlobal(global);
    }
    Rewriter(context_).Rewrite(
        entry_.function,
        {Op::kLoad, Op::kStore, Op::kReturn, Op::kBeginInterlock, Op::kEndInterlock},
        [&](Rewriter& b, const Instruction& instruction) { return Rewrite(b, instruction); });
  }

 private:
  bool Writes(Builtin builtin) const { return std::ranges::count(outputs_, builtin) != 0; }

  bool IsPulled(const core::Global& global) const {
    return !options_.vertex_attributes.empty() && entry_.stage == Stage::kVertex &&
           SpaceOf(global.type) == Space::kInput && global.io.location;
  }

  // The type that Metal needs a built-in to have. Void if it asks for none.
  TypeId MetalTypeOf(const core::Global& global) const {
    const MetalBuiltin* builtin = FindBuiltin(global, entry_.stage);
    return builtin != nullptr ? builtin->type : core::kVoid;
  }

  bool IsReplaced(GlobalId id) const {
    const core::Global& global = module_.globals[id];
    if (!IsStageSpace(SpaceOf(global.type))) return false;
    if (global.io.location) return IsPulled(global);
    const TypeId wanted = MetalTypeOf(global);
    return wanted != core::kVoid && wanted != Pointee(global.type);
  }

  bool IsAdjusted(const core::Global& global) const {
    if (SpaceOf(global.type) != Space::kOutput) return false;
    switch (global.io.builtin) {
      case Builtin::kClipDistances: return true;
      case Builtin::kFragDepth: return !context_.constant_blocks.empty();
      case Builtin::kSampleMask: return options_.sample_mask != kAllSamples;
      default: return false;
    }
  }

  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    // Metal orders each access by its resource's attribute.
    if (Is(instruction.op, core::ops::kStage)) return core::kDone;
    if (context_.diagnostics.failed()) return core::kKeep;
    if (instruction.op == Op::kReturn) {
      if (adds_position_) AddOutput(b, Builtin::kPosition, b.Zero(core::kVec4F));
      if (adds_point_size_) AddOutput(b, Builtin::kPointSize, b.Number(core::kF32, 1));
      if (adds_mask_) AddOutput(b, Builtin::kSampleMask, b.U32(options_.sample_mask));
      return b.AddAs(Op::kReturn, instruction);
    }
    if (!instruction.pointer().is_global()) return core::kKeep;
    const GlobalId id = instruction.pointer().global();
    if (!IsReplaced(id) && !IsAdjusted(module_.globals[id])) return core::kKeep;
    if (instruction.op == Op::kLoad) return Load(b, id);
    Store(b, id, instruction.stored_value());
    return core::kDone;
  }

  static void AddOutput(Builder& b, Builtin builtin, Value value) {
    core::GlobalIoPolicy().StoreOutput(b, {.type = b.TypeOf(value), .attributes = {builtin}},
                                       value);
  }

  Value Load(Builder& b, GlobalId id) {
    const core::Global global = module_.globals[id];
    if (IsPulled(global)) return PullAttribute(context_, b, global);
    return Reshape(b, b.Load(retyped_[id]), Pointee(global.type));
  }

  void Store(Builder& b, GlobalId id, Value value) {
    const Builtin builtin = module_.globals[id].io.builtin;
    const GlobalId variable = IsReplaced(id) ? retyped_[id] : id;
    core::Parts parts;
    TakeApart(b, value, Grain::kVectors, parts);
    for (uint32_t i = 0; i < parts.size(); ++i) {
      // The distances are a C array, which cannot be assigned.
      const Value pointer =
          builtin == Builtin::kClipDistances ? b.Access(id, b.U32(i)) : Value(variable);
      Value part = Reshape(b, parts[i], Pointee(b.TypeOf(pointer)));
      if (builtin == Builtin::kFragDepth) part = ClampDepth(context_, b, part);
      if (builtin == Builtin::kSampleMask && options_.sample_mask != kAllSamples) {
        part = b.Binary(Op::kAnd, part, b.U32(options_.sample_mask));
      }
      b.Store(pointer, part);
    }
  }

  core::PassContext& context_;
  core::Module& module_;
  const core::EntryPoint& entry_;
  const MslOptions& options_;
  absl::InlinedVector<Builtin, 16> outputs_;
  IdTable<GlobalId, GlobalId> retyped_;  // The built-ins that have another type in Metal.
  bool adds_position_ = false;
  bool adds_point_size_ = false;
  bool adds_mask_ = false;
};

}  // namespace

void WrapEntryPoint(core::PassContext& context) {
  core::Module& module = context.module;
  IoToGlobals(module, module.entry_points.front(), core::GlobalIoPolicy());
  SplitStageValues(context);
  if (!context.diagnostics.failed()) StageVariables(context).Run();
}

Replacement LoadBuiltinInput(Rewriter& b, const Instruction& instruction) {
  return core::GlobalIoPolicy().LoadBuiltin(
      b, static_cast<Builtin>(instruction.operand().literal()), instruction.type);
}

}  // namespace umber::msl::writer
