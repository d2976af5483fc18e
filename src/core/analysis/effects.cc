#include "core/analysis/effects.h"

#include <algorithm>

#include "core/analysis/pointers.h"

namespace umber::core {
namespace {

constexpr Effects kPure = {.repeatable = true, .speculatable = true};
constexpr Effects kStaysInPlace = {.repeatable = true};
constexpr Effects kAnything = {.reads = kAllSpaces, .writes = kAllSpaces, .observable = true};

// Each has its own identity, or depends on which invocations are running.
constexpr Features kUnrepeatable = Features::With(ops::kSubgroup) |
                                   Features{Op::kParam, Op::kVar, Op::kIsHelper, Op::kRayQueryGet};

Spaces AliasesOf(Space space) {
  return (SpaceBit(space) & kDeviceSpaces) != 0 ? kDeviceSpaces : SpaceBit(space);
}

// A write from anywhere on the device may appear in coherent memory at any time.
Effects ReadOfDeviceMemory(const Module& module, const Body& body, Value resource) {
  const Value global = GlobalOf(body, resource);
  const bool is_stable =
      global && module.globals[global.global()].resource.coherence != Coherence::kDevice;
  return {.reads = kDeviceSpaces, .repeatable = is_stable};
}

// Whether it leads to a known place in a buffer that is not one of an array.
bool HasFixedAddress(const Body& body, Value pointer) {
  if (!pointer.is_local()) return false;
  const Instruction access = body[pointer.local()];
  return access.op == Op::kAccess && access.base().is_global() &&
         std::ranges::all_of(access.indices(), &Value::is_constant);
}

Effects LoadEffects(const Module& module, const Body& body, Value pointer) {
  const TypeId type = module.TypeOf(body, pointer);
  switch (const Space space = SpaceOf(type)) {
    case Space::kUniform:
    case Space::kImmediate: return HasFixedAddress(body, pointer) ? kPure : kStaysInPlace;
    case Space::kShaderRecord:
    case Space::kHandle: return kStaysInPlace;
    case Space::kStorage:
      return CanWrite(AccessOf(type)) ? ReadOfDeviceMemory(module, body, pointer) : kStaysInPlace;
    // An input, such as whether this is a helper invocation, changes only with kAnything.
    default: return {.reads = AliasesOf(space), .repeatable = true};
  }
}

Effects TextureEffects(const Module& module, const Body& body, const Instruction& instruction) {
  if (instruction.op == Op::kTextureStore) return {.writes = kDeviceSpaces, .observable = true};
  const Value texture = instruction.slot(TextureSlot::kTexture);
  const bool loads =
      instruction.op == Op::kTextureLoad || instruction.op == Op::kTextureLoadGuarded;
  if (loads && CanWrite(module.types[module.TypeOf(body, texture)].texture().access)) {
    return ReadOfDeviceMemory(module, body, texture);
  }
  return kStaysInPlace;
}

}  // namespace

Effects EffectsOf(const Module& module, const Body& body, const Instruction& instruction) {
  const Op op = instruction.op;
  if (Is(op, ops::kMoves | ops::kNumeric)) {
    // Only an integer's division can be undefined.
    const bool divides_floats = op != Op::kIndex && IsFloat(module.types[instruction.type].scalar);
    return Is(op, ops::kPartial) && !divides_floats ? kStaysInPlace : kPure;
  }
  if (op == Op::kLoad) return LoadEffects(module, body, instruction.pointer());
  if (op == Op::kBuiltinInput) return {.reads = SpaceBit(Space::kInput), .repeatable = true};
  if (op == Op::kStore) {
    return {.writes = AliasesOf(SpaceOf(module.TypeOf(body, instruction.pointer()))),
            .observable = true};
  }
  if (IsTextureOp(op)) return TextureEffects(module, body, instruction);
  if (Is(op, ops::kAtomic | ops::kBarrier)) {
    return {.reads = kSharedSpaces, .writes = kSharedSpaces, .observable = true};
  }
  if (kUnrepeatable.Has(op) || IsControl(op)) return {};
  return module.InfoOf(op).effect == Effect::kWrites ? kAnything : kStaysInPlace;
}

}  // namespace umber::core
