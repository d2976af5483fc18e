#include "glsl/writer/raise/shader_io.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/analysis/pointers.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/io_to_globals.h"
#include "core/transform/pass_tools.h"
#include "core/transform/split_stage_values.h"
#include "core/transform/stage_values.h"
#include "glsl/writer/builtin_variables.h"

namespace umber::glsl::writer {
namespace {

using core::kF32;
using core::kVec3U;

class OpenGlIo final : public core::GlobalIoPolicy {
 public:
  explicit OpenGlIo(core::PassContext& context)
      : context_(context), module_(context.module), entry_(module_.entry_points.front()) {}

  Value Compute(Builder& b, Builtin builtin) const override {
    switch (builtin) {
      case Builtin::kNone:
      case Builtin::kClipDistances:
      case Builtin::kCullDistances: return {};
      case Builtin::kPosition: {
        const Value position = AddBuiltinInput(b, builtin, core::kVec4F);
        return NeedsCenter() ? MoveToCenter(b, position) : position;
      }
      case Builtin::kVertexIndex:
      case Builtin::kInstanceIndex:
        return AddDrawOffset(context_, b, builtin, AddBuiltinInput(b, builtin));
      case Builtin::kNumWorkgroups: {
        const Value given = LoadWorkgroupCount(context_, b);
        return given ? given : AddBuiltinInput(b, builtin, kVec3U);
      }
      case Builtin::kWorkgroupIndex:
      case Builtin::kGlobalInvocationIndex: return GlobalIoPolicy::Compute(b, builtin);
      default: {
        // The printer refuses one that has no type.
        const TypeId type = VariableFor(builtin).type;
        return AddBuiltinInput(b, builtin,
                               type == core::kI32 || type == core::kVoid ? core::kU32 : type);
      }
    }
  }

  // Whether Rewrite may change an access to this global.
  bool Changes(const core::Global& global) const {
    if (SpaceOf(global.type) == Space::kInput) {
      return global.io.builtin != Builtin::kNone || IsBgra(global);
    }
    return SpaceOf(global.type) == Space::kOutput && global.io.builtin != Builtin::kNone;
  }

  Replacement Rewrite(Builder& b, const Instruction& access) {
    const Value root = RootOf(b.body(), access.pointer());
    if (!root.is_global()) return kKeep;
    const core::Global global = module_.globals[root.global()];
    if (!Changes(global) || IsDistance(global.io.builtin)) return kKeep;
    if (access.op == Op::kLoad) return Reshape(b, Input(b, global, access), access.type);
    Output(b, root, global, access.stored_value());
    return kDone;
  }

 private:
  // `gl_FragCoord` is a sample's position, in a shader that runs for each.
  bool NeedsCenter() const {
    const auto any_input = [&](auto test) {
      return std::ranges::any_of(entry_.inputs, test, &core::StageValue::attributes);
    };
    return any_input(&core::IoAttributes::pixel_center) && any_input(core::RunsForSamples);
  }

  bool IsBgra(const core::Global& input) const {
    return entry_.stage == Stage::kVertex && input.io.location &&
           std::ranges::count(context_.options.glsl.bgra_locations, *input.io.location) != 0;
  }

  Value Input(Builder& b, const core::Global& global, const Instruction& load) {
    const Builtin builtin = global.io.builtin;
    if (builtin == Builtin::kNone) return LoadBgra(b, global, load);
    const Value value = Compute(b, builtin);
    if (!global.io.as_in_direct3d || builtin == Builtin::kInstanceIndex) return value;
    if (builtin == Builtin::kVertexIndex) {
      return b.Binary(Op::kSub, value, AddBuiltinInput(b, Builtin::kBaseVertex));
    }
    return WithReciprocalW(b, value);
  }

  // The variable gets four components, since the shader's first is the buffer's third.
  Value LoadBgra(Builder& b, core::Global global, const Instruction& load) {
    const core::Type type = b.types()[load.type];
    if (!load.pointer().is_global()) return b.AddAs(Op::kLoad, load);
    std::erase(module_.live_globals, load.pointer().global());
    std::erase(entry_.globals, load.pointer().global());
    global.type = WithPointee(global.type, VectorType(type.scalar, 4));
    return b.Swizzle(b.Load(module_.AddGlobal(global)), {2, 1, 0, 3});
  }

  void Output(Builder& b, Value variable, core::Global global, Value value) {
    const Builtin builtin = global.io.builtin;
    if (builtin == Builtin::kPosition) value = ToClipSpace(b, value);
    if (builtin == Builtin::kFragDepth) value = ClampDepth(context_, b, value);
    const TypeId type = VariableFor(builtin).type;
    if (type != Pointee(global.type) && type != core::kVoid) {
      global.type = WithPointee(global.type, type);
      variable = module_.AddGlobal(global);
      value = Reshape(b, value, type);
    }
    b.Store(variable, value);
    if (builtin == Builtin::kPosition && IsEs(context_.options)) AddPointSize(b);
  }

  Value ToClipSpace(Builder& b, Value position) const {
    const GlslOptions& options = context_.options.glsl;
    if (!options.flip_y && !options.remap_z) return position;
    Value parts[4];
    for (uint32_t i = 0; i < 4; ++i) parts[i] = b.Extract(position, i);
    if (options.flip_y) parts[1] = b.Unary(Op::kNegate, parts[1]);
    if (options.remap_z) {
      const Value doubled = b.Binary(Op::kMul, b.Number(kF32, 2), parts[2]);
      parts[2] = b.Binary(Op::kSub, doubled, b.Extract(position, 3));
    }
    return b.Add(Op::kConstruct, core::kVec4F, parts);
  }

  // In GLSL ES, a point's size is otherwise undefined.
  void AddPointSize(Builder& b) {
    for (const GlobalId id : module_.live_globals) {
      if (module_.globals[id].io.builtin == Builtin::kPointSize) return;
    }
    const Value size = module_.AddGlobal(
        {.type = PointerType(Space::kOutput, kF32), .io = {.builtin = Builtin::kPointSize}});
    b.Store(size, b.Number(kF32, 1));
  }

  core::PassContext& context_;
  core::Module& module_;
  core::EntryPoint& entry_;
};

// An output's variable may lack the interpolation that the source declares, which Vulkan ignores.
// OpenGL ES does not link stages that disagree on it.
void RestoreInterpolation(core::Module& module, const core::EntryPoint& entry) {
  if (entry.stage != Stage::kVertex) return;
  for (const core::StageValue& output : entry.outputs) {
    const core::IoAttributes& declared = output.attributes;
    const bool is_default = declared.interpolation == core::Interpolation::kPerspective &&
                            declared.sampling == core::Sampling::kCenter;
    if (is_default || !declared.location || !output.variable.is_global()) continue;
    // A packed value has a variable for each row, and their ids are consecutive.
    const core::Type held = module.types[Pointee(module.globals[output.variable.global()].type)];
    uint32_t variables = 1;
    for (core::Type type = module.types[output.type];
         held.scalar_or_vector() && !type.scalar_or_vector(); type = module.types[type.element]) {
      variables *= type.count;
    }
    for (uint32_t i = 0; i < variables; ++i) {
      core::IoAttributes& io = module.globals.Edit(GlobalId{output.variable.index() + i}).io;
      io.interpolation = declared.interpolation;
      io.sampling = declared.sampling;
    }
  }
}

}  // namespace

void WrapEntryPoint(core::PassContext& context) {
  core::Module& module = context.module;
  core::EntryPoint& entry = module.entry_points.front();
  entry.name = module.symbols.InternStable("main");
  if (FindImmediateData(context)) MainBlock(context);
  OpenGlIo policy(context);
  IoToGlobals(module, entry, policy);
  RestoreInterpolation(module, entry);
  SplitStageValues(context);
  if (context.diagnostics.failed()) return;

  const bool changes =
      AnyGlobal(module, [&](const core::Global& global) { return policy.Changes(global); });
  const std::vector<GlobalId> long_variables = FindGlobals(module, [&](const core::Global& global) {
    return global.initializer && MayBeLongZero(module.types[Pointee(global.type)]);
  });
  if (!changes && long_variables.empty()) return;
  Rewriter(context).Rewrite(
      entry.function, {Op::kLoad, Op::kStore},
      [&](Rewriter& b, const Instruction& access) { return policy.Rewrite(b, access); },
      [&](Rewriter& b) {
        for (const GlobalId id : long_variables) {
          b.Store(id, std::exchange(module.globals.Edit(id).initializer, Value()));
        }
      });
}

}  // namespace umber::glsl::writer
