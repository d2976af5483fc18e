#include "spirv/writer/raise/shader_io.h"

#include <algorithm>
#include <utility>

#include "core/transform/stage_inputs.h"

namespace umber::spirv::writer {
namespace {

using core::Builder;
using core::Builtin;
using core::IoAttributes;
using core::kU32;
using core::Space;
using core::Stage;
using core::StageValue;
using core::TypeId;
using core::Value;

const core::EntryPoint& EntryPointOf(const Builder& b) { return b.module().entry_points[0]; }

// Vulkan allows interpolation only between the stages, and wants a fragment's integers flat.
IoAttributes AttributesFor(const Builder& b, const StageValue& value, Space space) {
  const bool is_fragment =
      std::ranges::count(b.module().entry_points, Stage::kFragment, &core::EntryPoint::stage) != 0;
  IoAttributes io = value.attributes;
  if (space == Space::kInput) io.invariant = false;
  if (io.builtin != Builtin::kNone || is_fragment != (space == Space::kInput)) {
    io.interpolation = core::Interpolation::kPerspective;
    io.sampling = core::Sampling::kCenter;
  }
  if (is_fragment && space == Space::kInput && IsInteger(b.types()[value.type].scalar)) {
    io.interpolation = core::Interpolation::kFlat;
  }
  return io;
}

// Returns a pointer to the value in its new variable, which for the sample mask is an array.
Value AddVariable(Builder& b, const StageValue& value, Space space) {
  const bool is_mask = value.attributes.builtin == Builtin::kSampleMask;
  const TypeId type = is_mask ? b.types().Array(value.type, 1) : value.type;
  const core::Access access = space == Space::kInput ? core::Access::kRead : core::Access::kWrite;
  const Value variable = b.module().AddGlobal(
      {.name = value.name,
       .type = PointerType(space, type, access),
       .span = b.module().from_hlsl() ? Span::At(b.location()) : EntryPointOf(b).span,
       .io = AttributesFor(b, value, space)});
  return is_mask ? b.Access(variable, b.U32(0)) : variable;
}

Value LoadBuiltin(Builder& b, Builtin builtin, TypeId type);

Value ComputeLinearIndex(Builder& b, Builtin builtin) {
  const Value groups = LoadBuiltin(b, Builtin::kNumWorkgroups, core::kVec3U);
  if (builtin == Builtin::kWorkgroupIndex) {
    return Linearize(b, LoadBuiltin(b, Builtin::kWorkgroupId, core::kVec3U), groups);
  }
  const Value grid = GridSize(b, EntryPointOf(b), groups);
  return Linearize(b, LoadBuiltin(b, Builtin::kGlobalInvocationId, core::kVec3U), grid);
}

Value LoadInput(Builder& b, const StageValue& input) {
  const Builtin builtin = input.attributes.builtin;
  if (builtin == Builtin::kGlobalInvocationIndex || builtin == Builtin::kWorkgroupIndex) {
    return ComputeLinearIndex(b, builtin);
  }
  if (builtin != Builtin::kNone) {
    // A built-in may have only one variable.
    for (const core::GlobalId id : b.module().live_globals) {
      const core::Global& global = b.module().globals[id];
      if (global.io.builtin != builtin || SpaceOf(global.type) != Space::kInput) continue;
      return b.Load(builtin == Builtin::kSampleMask ? b.Access(id, b.U32(0)) : Value(id));
    }
  }
  return b.Load(AddVariable(b, input, Space::kInput));
}

Value LoadBuiltin(Builder& b, Builtin builtin, TypeId type) {
  const Symbol name = b.module().symbols.InternStable(core::kBuiltinNames[Index(builtin)]);
  return LoadInput(b, {.name = name, .type = type, .attributes = {.builtin = builtin}});
}

// The type of a value's variable, which is wider where the device has no 16-bit inputs and outputs.
StageValue AsPassed(core::PassContext& context, StageValue value) {
  core::Types& types = context.module.types;
  if (!context.options.spirv.io_16bit && types[value.type].scalar == core::Scalar::kF16) {
    value.type = types.WithScalar(value.type, core::Scalar::kF32);
  }
  return value;
}

void StorePointSize(Builder& b) {
  const StageValue size = {.name = b.module().symbols.InternStable("point_size"),
                           .type = core::kF32,
                           .attributes = {.builtin = Builtin::kPointSize}};
  b.Store(AddVariable(b, size, Space::kOutput), b.Number(core::kF32, 1));
}

}  // namespace

void WrapEntryPoint(core::PassContext& context) {
  core::Module& module = context.module;
  if (module.from_hlsl()) return;
  core::EntryPoint& entry_point = module.entry_points[0];
  const std::span<const StageValue> inputs = entry_point.inputs;
  if (inputs.empty() && entry_point.outputs.empty()) return;

  const core::Function& inner = module.functions[entry_point.function];
  core::Function wrapper{.name = entry_point.name, .span = inner.span};
  const auto values = static_cast<uint32_t>(inputs.size() + entry_point.outputs.size());
  wrapper.body.Reserve(2 * values + 2, values + 1);
  Builder b(module, wrapper);
  b.set_location(inner.span.begin);

  const Value result = CallWithInputs(b, entry_point, [&](const StageValue& input) {
    return b.Convert(input.type, LoadInput(b, AsPassed(context, input)));
  });
  for (const StageValue& output : entry_point.outputs) {
    const Value value = output.member ? b.Extract(result, *output.member) : result;
    const StageValue passed = AsPassed(context, output);
    const Value converted = b.Convert(passed.type, value);
    b.Store(AddVariable(b, passed, Space::kOutput), converted);
  }
  if (context.options.spirv.point_size && entry_point.stage == Stage::kVertex) StorePointSize(b);
  b.Return();

  entry_point.function = module.AddFunction(std::move(wrapper));
  entry_point.inputs.clear();
  entry_point.outputs.clear();
}

core::Replacement LoadBuiltinInput(core::Rewriter& b, const core::Instruction& instruction) {
  return LoadBuiltin(b, static_cast<Builtin>(instruction.operand().literal()), instruction.type);
}

}  // namespace umber::spirv::writer
