#include "spirv/writer/raise/stage_rules.h"

#include <optional>
#include <vector>

#include "base/concat.h"

namespace umber::spirv::writer {
namespace {

using core::Instruction;
using core::Op;
using core::Stage;
using core::TextureSlot;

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

Rule RuleFor(const core::Module& module, const core::Body& body, const Instruction& instruction) {
  const Op op = instruction.op;
  if (IsDerivative(op)) return {kPixel | kGrouped, "take derivatives", Quads::kNeeded};
  if (IsSubgroupOp(op)) return {.quads = Quads::kWanted};
  switch (op) {
    case Op::kTextureSample:
      if (instruction.slot(TextureSlot::kLevel) || instruction.slot(TextureSlot::kDdx)) return {};
      [[fallthrough]];
    case Op::kTextureLevel:
    case Op::kTextureLevelUnclamped:
      return {kPixel | kGrouped, "work out a level of detail by itself", Quads::kNeeded};
    case Op::kTextureLoad: {
      const core::TypeId texture = module.TypeOf(body, instruction.slot(TextureSlot::kTexture));
      return module.types[texture].texture().subpass() ? Rule{kPixel, "read a subpass input"}
                                                       : Rule{};
    }
    case Op::kBarrier:
      if ((instruction.operand().literal() & ~core::kBarrierWorkgroupMemory) ==
          core::kBarrierDeviceMemory)
        return {};
      [[fallthrough]];
    case Op::kWorkgroupBarrier:
      return {kGrouped | SetOf(Stage::kHull), "synchronize a thread group"};
    case Op::kDiscard: return {kPixel, "discard"};
    case Op::kIsHelper: return {kPixel, "ask for helper lanes"};
    case Op::kTraceRay: return {kTracing, "trace a ray"};
    case Op::kCallShader: return {kTracing | SetOf(Stage::kCallable), "call a shader"};
    case Op::kReportHit: return {SetOf(Stage::kIntersection), "report a hit"};
    case Op::kIgnoreHit:
    case Op::kAcceptHit: return {SetOf(Stage::kAnyHit), "accept or ignore a hit"};
    default: return {kPixel, "evaluate an attribute"};
  }
}

// Nothing, if the workgroup's size allows neither.
std::optional<core::Mode> GroupingOf(const core::Module& module, const core::EntryPoint& entry) {
  uint64_t size[3];
  for (size_t i = 0; i < 3; ++i) {
    const core::Value value = entry.workgroup_size[i];
    // A specialization constant is taken to suit.
    size[i] = value.is_constant() ? module.constants[value.constant()].bits : 4;
  }
  if (size[0] % 4 == 0 && size[1] == 1 && size[2] == 1) return core::Mode::kDerivativeLinear;
  if (size[0] % 2 == 0 && size[1] % 2 == 0) return core::Mode::kDerivativeQuads;
  return std::nullopt;
}

void Apply(core::PassContext& context, core::EntryPoint& entry) {
  const core::Module& module = context.module;
  const std::optional<core::Mode> grouping =
      HasWorkgroups(entry.stage) ? GroupingOf(module, entry) : std::nullopt;
  const core::Features sought = kStageSpecificOps | core::Features{Op::kCall};
  for (const core::GlobalId id : entry.globals) {
    const core::Global& global = module.globals[id];
    if (SpaceOf(global.type) != core::Space::kWorkgroup || HasWorkgroups(entry.stage)) continue;
    context.diagnostics.Error(global.span, Concat("the ", core::kStageNames[Index(entry.stage)],
                                                  " stage cannot use groupshared memory"));
    return;
  }
  bool uses_quads = false;
  std::vector<bool> seen(module.functions.size());
  std::vector<core::FunctionId> pending = {entry.function};
  while (!pending.empty()) {
    const core::Function& function = module.functions[pending.back()];
    pending.pop_back();
    const core::Body& body = function.body;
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
      if ((rule.stages & SetOf(entry.stage)) == 0) {
        context.diagnostics.Error(
            Span::At(body.location(i)),
            Concat("the ", core::kStageNames[Index(entry.stage)], " stage cannot ", rule.what));
        return;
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

void ApplyStageRules(core::PassContext& context) {
  // WGSL's reader has its own rules.
  if (!context.module.from_hlsl()) return;
  for (core::EntryPoint& entry : context.module.entry_points) Apply(context, entry);
}

}  // namespace umber::spirv::writer
