#include "wgsl/writer/raise/shader_io.h"

#include <algorithm>
#include <map>
#include <optional>

#include "base/concat.h"
#include "core/transform/io_to_globals.h"
#include "core/transform/pass_tools.h"
#include "core/transform/stage_values.h"
#include "wgsl/writer/refusal.h"

namespace umber::wgsl::writer {
namespace {

using core::IoAttributes;
using core::Stage;
using core::StageValue;

// The type that WGSL gives a built-in value. Clip distances keep their own.
TypeId TypeOfBuiltin(Builtin builtin, TypeId declared) {
  switch (builtin) {
    case Builtin::kClipDistances: return declared;
    case Builtin::kPosition: return core::kVec4F;
    case Builtin::kFrontFacing: return core::kBool;
    case Builtin::kFragDepth: return core::kF32;
    case Builtin::kLocalInvocationId:
    case Builtin::kGlobalInvocationId:
    case Builtin::kWorkgroupId:
    case Builtin::kNumWorkgroups: return core::kVec3U;
    default: return core::kU32;
  }
}

bool HasBuiltin(Builtin builtin, Stage stage, bool is_output) {
  if (Index(builtin) > core::kWebGpuBuiltinCount) return false;
  if (builtin == Builtin::kClipDistances) return is_output;
  if (builtin == Builtin::kPrimitiveIndex) return !is_output && stage == Stage::kFragment;
  return !IsOfSubgroups(builtin) || stage != Stage::kVertex;
}

class StageValuePasser {
 public:
  explicit StageValuePasser(core::PassContext& context)
      : context_(context), module_(context.module), entry_(module_.entry_points[0]) {}

  void Run() {
    for (const StageValue& value : entry_.inputs) NoteDeclaration(value);
    for (const StageValue& value : entry_.outputs) NoteDeclaration(value);
    entry_.inputs.clear();
    entry_.outputs.clear();
    RouteBuiltinInputs();
    variables_ = FindGlobals(
        module_, [](const core::Global& global) { return IsStageSpace(SpaceOf(global.type)); });
    std::ranges::stable_sort(variables_, {},
                             [&](GlobalId id) { return module_.globals[id].io.location; });

    FindVariablesThatNeedLocals();
    const TypeId result = DeclareOutputs();
    core::Function function = Rewriter(context_).Copy(
        module_.functions[entry_.function], {Op::kLoad, Op::kStore, Op::kAccess, Op::kReturn},
        [&](Rewriter& b, const Instruction& instruction) {
          if (instruction.op != Op::kReturn) return Redirect(b, instruction);
          ReturnOutputs(b, result);
          return core::kDone;
        },
        [&](Rewriter& b) {
          TakeInputs(b);
          AddLocals(b);
        });
    function.return_type = result;
    module_.functions.Replace(entry_.function, std::move(function));
    std::erase_if(module_.live_globals, [&](GlobalId id) { return IsStageVariable(module_, id); });
    entry_.io_form = core::IoForm::kParameters;
  }

 private:
  // What a variable holds: the last value that it was given, unless a local variable stands for it.
  struct Contents {
    Value value;
    Value local;
    std::optional<StageValue> declared;
    bool needs_local = false;
  };

  void NoteDeclaration(const StageValue& value) {
    if (value.variable) contents_[value.variable.global()].declared = value;
  }

  // The optimizer may have brought control flow, and pointers into the variables, to this function.
  void FindVariablesThatNeedLocals() {
    const core::Body& body = module_.functions[entry_.function].body;
    uint32_t depth = 0;
    for (uint32_t i = 0; i < body.size(); ++i) {
      const Op op = body.op(i);
      if (Is(op, core::ops::kOpens)) ++depth;
      if (Is(op, core::ops::kCloses)) --depth;
      const bool needs_memory = op == Op::kAccess || (op == Op::kStore && depth != 0);
      if (needs_memory && IsStageVariable(module_, body[i].pointer()))
        contents_[body[i].pointer().global()].needs_local = true;
    }
  }

  void AddLocals(Builder& b) {
    for (auto& [id, contents] : contents_) {
      if (contents.needs_local)
        contents.local = b.Var(Pointee(module_.globals[id].type), contents.value);
    }
  }

  void RouteBuiltinInputs() {
    const auto rule = [&](Rewriter& b, const Instruction& input) -> Replacement {
      const auto builtin = static_cast<Builtin>(input.operand().literal());
      const Symbol name = module_.symbols.InternStable(core::kBuiltinNames[Index(builtin)]);
      Value& copy = copies_[builtin];
      if (!copy) {
        const Span span = Span::At(b.location());
        copy = module_.AddGlobal({name, PointerType(Space::kPrivate, input.type), span});
        if (!FindInputVariable(module_, builtin)) {
          module_.AddGlobal({.name = name,
                             .type = PointerType(Space::kInput, input.type),
                             .span = span,
                             .io = {builtin}});
        }
      }
      return b.Load(copy);
    };
    RewriteFunctions(context_, {Op::kBuiltinInput}, rule);
  }

  bool IsInterpolated(const core::Global& global) const {
    const bool is_output = SpaceOf(global.type) == Space::kOutput;
    return global.io.location && entry_.stage == (is_output ? Stage::kVertex : Stage::kFragment);
  }

  IoAttributes AttributesOf(GlobalId id) {
    const core::Global& global = module_.globals[id];
    const bool is_output = SpaceOf(global.type) == Space::kOutput;
    const Span span = global.span.begin != kNoOffset ? global.span : entry_.span;
    const IoAttributes& io = global.io;
    if (io.spirv_builtin) Refuse(context_.diagnostics, span, LackOf(module_, Op::kSpirv));
    if (!io.location && !HasBuiltin(io.builtin, entry_.stage, is_output)) {
      Refuse(context_.diagnostics, span,
             {Concat("the built-in ", is_output ? "output '" : "input '",
                     core::kBuiltinNames[Index(io.builtin)], "'"),
              "leave it out, or pass the value in a buffer"});
    }
    if (io.builtin == Builtin::kClipDistances && module_.types[Pointee(global.type)].count > 8) {
      Refuse(context_.diagnostics, span,
             {"more than 8 clip distances", "use 'clip' in the pixel shader"});
    }
    if (io.component.value_or(0) != 0) {
      Refuse(context_.diagnostics, span,
             {"sharing a location", "leave out '-pack-optimized' and 'vk::component'"});
    }
    if (io.rate != core::Rate::kDefault)
      Refuse(context_.diagnostics, span, LackOf(module_, Op::kAttributeAtVertex));
    if (io.builtin == Builtin::kPosition && io.sampling == core::Sampling::kSample) {
      Refuse(context_.diagnostics, span,
             {"'sample' on a pixel's position", "pass a copy of it in a 'sample' input"});
    }
    IoAttributes result = {.builtin = io.builtin,
                           .invariant = io.invariant && io.builtin == Builtin::kPosition,
                           .blend_source = io.blend_source,
                           .location = io.location};
    if (!IsInterpolated(global)) return result;
    // Both stages must say how a value is interpolated, where Vulkan asks only the second.
    const std::optional<StageValue>& declared = contents_[id].declared;
    const IoAttributes& source = is_output && declared ? declared->attributes : io;
    result.interpolation = source.interpolation;
    result.sampling = source.sampling;
    return result;
  }

  // Appends the values that stand for a variable, or for a part of one.
  void AddPieces(std::vector<StageValue>& values, Symbol name, TypeId id, IoAttributes& io) {
    const core::Type type = module_.types[id];
    if (!io.location) {
      values.push_back({.name = name, .type = TypeOfBuiltin(io.builtin, id), .attributes = io});
    } else if (type.scalar_or_vector()) {
      values.push_back({.name = name, .type = id, .attributes = io});
      ++*io.location;
    } else {
      for (uint32_t i = 0; i < type.count; ++i)
        AddPieces(values, name, module_.types.Part(id, i), io);
    }
  }

  std::span<StageValue> AddVariable(std::vector<StageValue>& values, GlobalId id) {
    const size_t first = values.size();
    const std::optional<StageValue>& declared = contents_[id].declared;
    IoAttributes io = AttributesOf(id);
    AddPieces(values, declared ? declared->name : module_.globals[id].name,
              Pointee(module_.globals[id].type), io);
    const std::span<StageValue> pieces = std::span(values).subspan(first);
    if (!IsInterpolated(module_.globals[id])) return pieces;
    for (StageValue& piece : pieces) {
      IoAttributes& own = piece.attributes;
      if (!IsFloat(module_.types[piece.type].scalar))
        own.interpolation = core::Interpolation::kFlat;
      if (own.interpolation == core::Interpolation::kFlat) own.sampling = core::Sampling::kCenter;
    }
    return pieces;
  }

  void TakeInputs(Builder& b) {
    b.set_location(entry_.span.begin);
    std::vector<std::pair<GlobalId, uint32_t>> firsts;
    for (const GlobalId id : variables_) {
      if (SpaceOf(module_.globals[id].type) != Space::kInput) continue;
      firsts.emplace_back(id, b.body().size());
      for (StageValue& input : AddVariable(entry_.inputs, id)) {
        input.parameter = b.Name(b.Param(input.type), input.name).local();
      }
    }
    for (auto [id, next] : firsts) {
      const core::Global& global = module_.globals[id];
      uint32_t parameter = next;
      const Value value = contents_[id].value =
          global.io.location ? PutTogether(b, Pointee(global.type), core::Grain::kVectors,
                                           [&] { return Value::Local(parameter++); })
                             : core::Reshape(b, Value::Local(parameter), Pointee(global.type));
      if (const auto copy = copies_.find(global.io.builtin); copy != copies_.end()) {
        b.Store(copy->second, core::Reshape(b, value, Pointee(b.TypeOf(copy->second))));
      }
    }
  }

  Replacement Redirect(Builder& b, const Instruction& access) {
    if (!IsStageVariable(module_, access.pointer())) {
      // A pointer's address space is part of its type.
      const bool is_stale =
          access.op == Op::kAccess && SpaceOf(access.type) != SpaceOf(b.TypeOf(access.base()));
      return is_stale ? b.Access(access.base(), access.indices()) : core::kKeep;
    }
    Contents& contents = contents_[access.pointer().global()];
    if (access.op == Op::kAccess) return b.Access(contents.local, access.indices());
    if (access.op == Op::kLoad) return ValueOf(b, access.pointer().global());
    if (contents.local) {
      b.Store(contents.local, access.stored_value());
    } else {
      contents.value = access.stored_value();
    }
    return core::kDone;
  }

  Value ValueOf(Builder& b, GlobalId id) {
    const Contents& contents = contents_[id];
    if (contents.local) return b.Load(contents.local);
    return contents.value ? contents.value : b.Zero(Pointee(module_.globals[id].type));
  }

  void CheckDualSources() {
    std::vector<StageValue*> colors;
    for (StageValue& output : entry_.outputs) {
      if (!output.attributes.location) continue;
      output.attributes.blend_source = output.attributes.blend_source.value_or(0);
      colors.push_back(&output);
    }
    if (colors.size() != 2 || colors[1]->attributes.location != 0U ||
        colors[0]->type != colors[1]->type) {
      Refuse(context_.diagnostics, entry_.span,
             {"this use of 'vk::index'", "have just two colours, of one type, at location 0"});
    }
  }

  // Returns the result's type.
  TypeId DeclareOutputs() {
    std::vector<StageValue>& outputs = entry_.outputs;
    for (const GlobalId id : variables_) {
      if (SpaceOf(module_.globals[id].type) == Space::kOutput) AddVariable(outputs, id);
    }
    const auto builtin_of = [](const StageValue& value) { return value.attributes.builtin; };
    if (entry_.stage == Stage::kVertex &&
        std::ranges::count(outputs, Builtin::kPosition, builtin_of) == 0) {
      outputs.push_back(
          {module_.symbols.InternStable("position"), core::kVec4F, 0, {}, {Builtin::kPosition}});
    }
    const auto source_of = [](const StageValue& value) { return value.attributes.blend_source; };
    if (std::ranges::count(outputs, uint8_t{1}, source_of) != 0) {
      CheckDualSources();
    } else {
      for (StageValue& output : outputs) output.attributes.blend_source.reset();
    }
    if (outputs.size() < 2) return outputs.empty() ? core::kVoid : outputs[0].type;
    std::vector<core::Member> members;
    for (StageValue& output : outputs) {
      output.member = static_cast<uint32_t>(members.size());
      members.push_back({output.name, output.type});
    }
    return module_.types.AddPackedStruct(module_.symbols.InternStable("Outputs"), members);
  }

  void ReturnOutputs(Builder& b, TypeId result) {
    const std::vector<StageValue>& outputs = entry_.outputs;
    core::Parts parts;
    for (const GlobalId id : variables_) {
      if (SpaceOf(module_.globals[id].type) != Space::kOutput) continue;
      if (module_.globals[id].io.location) {
        TakeApart(b, ValueOf(b, id), core::Grain::kVectors, parts);
      } else {
        parts.push_back(core::Reshape(b, ValueOf(b, id), outputs[parts.size()].type));
      }
    }
    // A position that the source lacks is the last output.
    if (parts.size() < outputs.size()) parts.push_back(b.Zero(core::kVec4F));
    if (parts.size() > 1) return b.Return(b.Add(Op::kConstruct, result, parts));
    b.Return(parts.empty() ? Value() : parts[0]);
  }

  core::PassContext& context_;
  core::Module& module_;
  core::EntryPoint& entry_;
  std::vector<GlobalId> variables_;  // The built-ins, and then the rest by location.
  std::map<GlobalId, Contents> contents_;
  std::map<Builtin, Value> copies_;  // The private variable of each that functions ask for.
};

}  // namespace

void PassStageValues(core::PassContext& context) {
  if (context.module.entry_points[0].io_form == core::IoForm::kGlobals)
    StageValuePasser(context).Run();
}

}  // namespace umber::wgsl::writer
