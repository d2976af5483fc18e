#include "core/transform/stage_rules.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "core/transform/texture_tools.h"

namespace umber::core {
namespace {

constexpr Features kAttributeOps = Features::With(ops::kAttribute);
constexpr Features kStageSpecificOps =
    Features::With(ops::kDerivative | ops::kQuad | ops::kAttribute | ops::kRayStage) |
    Features{Op::kIsHelper,
             Op::kKill,
             Op::kDemote,
             Op::kDiscard,
             Op::kTextureSample,
             Op::kTextureLevel,
             Op::kTextureLevelUnclamped,
             Op::kTextureLoad,
             Op::kWorkgroupBarrier,
             Op::kBarrier,
             Op::kSetMeshOutputs};

template <typename... Stages>
constexpr uint32_t SetOf(Stages... stages) {
  return ((1U << Index(stages)) | ...);
}

constexpr uint32_t kEveryStage = ~0U;
constexpr uint32_t kPixel = SetOf(Stage::kFragment);
constexpr uint32_t kGrouped = SetOf(Stage::kCompute, Stage::kAmplification, Stage::kMesh);
constexpr uint32_t kTracing = SetOf(Stage::kRayGeneration, Stage::kClosestHit, Stage::kMiss);

enum class Quads : uint8_t { kUnused, kWanted, kNeeded };

struct Rule {
  uint32_t stages = kEveryStage;
  std::string_view what = {};
  Quads quads = Quads::kUnused;
};

Rule RuleFor(const Module& module, const Body& body, const Instruction& instruction) {
  const Op op = instruction.op;
  if (IsDerivative(op)) return {kPixel | kGrouped, "take derivatives", Quads::kNeeded};
  if (IsSubgroupOp(op)) return {.quads = Quads::kWanted};
  if (TakesDerivatives(instruction)) {
    return {kPixel | kGrouped, "work out a level of detail by itself", Quads::kNeeded};
  }
  switch (op) {
    case Op::kTextureSample: return {};
    case Op::kTextureLoad: {
      const TypeId texture = module.TypeOf(body, instruction.slot(TextureSlot::kTexture));
      return module.types[texture].texture().subpass() ? Rule{kPixel, "read a subpass input"}
                                                       : Rule{};
    }
    case Op::kBarrier:
      if ((instruction.operand().literal() & ~kBarrierWorkgroupMemory) == kBarrierDeviceMemory)
        return {};
      [[fallthrough]];
    case Op::kWorkgroupBarrier:
      return {kGrouped | SetOf(Stage::kHull), "synchronize a thread group"};
    case Op::kKill:
    case Op::kDemote:
    case Op::kDiscard: return {kPixel, "discard"};
    case Op::kIsHelper: return {kPixel, "ask for helper invocations"};
    case Op::kSetMeshOutputs: return {SetOf(Stage::kMesh), "set a mesh's counts"};
    case Op::kTraceRay: return {kTracing, "trace a ray"};
    case Op::kCallShader: return {kTracing | SetOf(Stage::kCallable), "call a shader"};
    case Op::kReportHit: return {SetOf(Stage::kIntersection), "report a hit"};
    case Op::kIgnoreHit:
    case Op::kAcceptHit: return {SetOf(Stage::kAnyHit), "accept or ignore a hit"};
    default: return {kPixel, "evaluate an attribute"};
  }
}

// Nothing, if the workgroup's size allows neither.
std::optional<Mode> GroupingOf(const Module& module, const EntryPoint& entry) {
  uint64_t size[3];
  for (size_t i = 0; i < 3; ++i) {
    const Value value = entry.workgroup_size[i];
    // A specialization constant is taken to suit.
    size[i] = value.is_constant() ? module.constants[value.constant()].bits : 4;
  }
  if (size[0] % 4 == 0 && size[1] == 1 && size[2] == 1) return Mode::kDerivativeLinear;
  if (size[0] % 2 == 0 && size[1] % 2 == 0) return Mode::kDerivativeQuads;
  return std::nullopt;
}

// What is wrong with a constant count of vertices or primitives, or nothing.
std::string FindMeshCountFault(const Module& module, const EntryPoint& entry,
                               const Instruction& counts) {
  constexpr std::pair<Mode, std::string_view> kCounts[] = {{Mode::kOutputVertices, "vertices"},
                                                           {Mode::kOutputPrimitives, "primitives"}};
  for (uint32_t i = 0; i < std::size(kCounts); ++i) {
    const ModeSetting* limit = entry.FindMode(kCounts[i].first);
    const Value count = counts.argument(i);
    if (limit != nullptr && count.is_constant() &&
        module.constants[count.constant()].bits > limit->number) {
      return Concat("this is more ", kCounts[i].second, " than the ", limit->number,
                    " that the shader declares");
    }
  }
  return {};
}

bool CheckGlobals(PassContext& context, const EntryPoint& entry) {
  const std::string_view stage = kStageNames[Index(entry.stage)];
  const Global* only = nullptr;  // No stage has both kinds of which it can have one.
  for (const GlobalId id : entry.globals) {
    const Global& global = context.module.globals[id];
    const Space space = SpaceOf(global.type);
    if (space == Space::kWorkgroup && !HasWorkgroups(entry.stage)) {
      context.diagnostics.Error(global.span,
                                Concat("the ", stage, " stage cannot use groupshared memory"));
    } else if (global.io.builtin == Builtin::kPointSize && entry.stage == Stage::kFragment) {
      context.diagnostics.Error(global.span, "the fragment stage cannot read the point size");
    } else if (space == Space::kTaskPayload || space == Space::kHitAttribute) {
      if (std::exchange(only, &global) == nullptr) continue;
      context.diagnostics.Error(global.span,
                                space == Space::kTaskPayload
                                    ? "a shader can dispatch only one payload variable"
                                    : "all hits that a shader reports need one type of attributes");
    }
    if (context.diagnostics.failed()) return false;
  }
  return true;
}

bool CheckStage(PassContext& context, const EntryPoint& entry, const Rule& rule,
                SourceOffset location) {
  if ((rule.stages & SetOf(entry.stage)) != 0) return true;
  context.diagnostics.Error(Span::At(location), Concat("the ", kStageNames[Index(entry.stage)],
                                                       " stage cannot ", rule.what));
  return false;
}

// A helper may serve several stages. The source's entry function serves one, so a texture operation
// that it always runs is a mistake even if the result is unused. That function may have a wrapper.
void CheckOwnTextures(PassContext& context, const EntryPoint& entry) {
  const Module& module = context.module;
  const auto check = [&](const Body& body) {
    for (uint32_t i = 0; i < body.size() && !IsControl(body.op(i)); ++i) {
      if (!IsTextureOp(body.op(i)) || !kStageSpecificOps.Has(body.op(i))) continue;
      if (!CheckStage(context, entry, RuleFor(module, body, body[i]), body.location(i)))
        return false;
    }
    return true;
  };
  const Body& wrapper = module.functions[entry.function].body;
  if (entry.stage == Stage::kFragment || !check(wrapper)) return;
  IdTable<FunctionId, bool> seen;
  for (uint32_t i = 0; i < wrapper.size(); ++i) {
    if (wrapper.op(i) != Op::kCall || std::exchange(seen[wrapper[i].callee()], true)) continue;
    if (!check(module.functions[wrapper[i].callee()].body)) return;
  }
}

void Apply(PassContext& context, EntryPoint& entry) {
  if (!CheckGlobals(context, entry)) return;
  const Module& module = context.module;
  const std::optional<Mode> grouping =
      HasWorkgroups(entry.stage) ? GroupingOf(module, entry) : std::nullopt;
  const Features sought = kStageSpecificOps | Features{Op::kCall};
  bool uses_quads = false;
  std::vector<bool> seen(module.functions.size());
  std::vector<FunctionId> pending = {entry.function};
  while (!pending.empty()) {
    const Function& function = module.functions[pending.back()];
    pending.pop_back();
    const Body& body = function.body;
    const uint32_t end = function.features.Intersects(sought) ? body.size() : 0;
    for (uint32_t i = 0; i < end; ++i) {
      if (!sought.Has(body.op(i))) continue;
      const Instruction instruction = body[i];
      if (instruction.op == Op::kCall) {
        if (!seen[Index(instruction.callee())]) pending.push_back(instruction.callee());
        seen[Index(instruction.callee())] = true;
        continue;
      }
      const Rule rule = RuleFor(module, body, instruction);
      uses_quads |= rule.quads != Quads::kUnused;
      if (!CheckStage(context, entry, rule, body.location(i))) return;
      if (instruction.op == Op::kSetMeshOutputs) {
        const std::string fault = FindMeshCountFault(module, entry, instruction);
        if (!fault.empty()) {
          context.diagnostics.Error(Span::At(body.location(i)), fault);
          return;
        }
      }
      if (rule.quads == Quads::kNeeded && HasWorkgroups(entry.stage) && !grouping) {
        context.diagnostics.Error(Span::At(body.location(i)),
                                  Concat("to ", rule.what,
                                         ", a thread group must be one row of a multiple of 4 "
                                         "threads, or have an even width and height"));
        return;
      }
    }
  }
  if (uses_quads && grouping) entry.modes.push_back({*grouping});
}

}  // namespace

void ApplyStageRules(PassContext& context) {
  for (EntryPoint& entry : context.module.entry_points) {
    if (!std::exchange(entry.stage_checked, true)) Apply(context, entry);
  }
}

void ApplyStageRulesUnlessLater(PassContext& context) {
  const Module& module = context.module;
  // Attributes are traced to a pixel shader's inputs before the optimizer runs.
  const bool evaluates_attributes = module.LiveFeatures().Intersects(kAttributeOps);
  if (!context.optimizes() || evaluates_attributes) return ApplyStageRules(context);
  for (const EntryPoint& entry : module.entry_points) CheckOwnTextures(context, entry);
}

}  // namespace umber::core
