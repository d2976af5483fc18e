#include <optional>

#include "absl/container/inlined_vector.h"
#include "core/ir/simplify.h"
#include "core/transform/pass_tools.h"
#include "core/transform/texture_tools.h"
#include "wgsl/writer/dialect.h"
#include "wgsl/writer/raise/resources.h"

namespace umber::wgsl::writer {
namespace {

using core::kTextureIndices;
using core::TextureIndex;
using core::TextureOperands;

Value IsBelow(Builder& b, Value index, Value count) {
  const TypeId type = b.TypeOf(count);
  if (b.TypeOf(index) != type) index = AddSimplified(b, Op::kConvert, type, {index});
  const Value below = b.Binary(Op::kLess, index, count);
  return b.TypeOf(below) == core::kBool ? below : b.Add(Op::kAll, core::kBool, {below});
}

Value OrZero(Builder& b, Value is_inside, Value value) {
  const TypeId type = b.TypeOf(value);
  const Value each = b.Splat(b.types().WithScalar(type, Scalar::kBool), is_inside);
  return b.Select(each, value, b.Zero(type));
}

// Every texture has the first layer, sample and level.
bool NeedsTest(const Builder& b, const Instruction& load, TextureSlot slot) {
  const Value index = load.slot(slot);
  return index && (slot == TextureSlot::kCoordinates || index != b.Zero(b.TypeOf(index)));
}

void BuildLoadOrZero(Builder& b, const Builder& caller, const Instruction& load) {
  TextureOperands operands(load);
  operands[TextureSlot::kTexture] =
      b.Name(b.Param(caller.TypeOf(load.slot(TextureSlot::kTexture))), "t");
  for (const auto& [slot, query, name] : kTextureIndices) {
    if (NeedsTest(caller, load, slot))
      operands[slot] = b.Name(b.Param(caller.TypeOf(load.slot(slot))), name);
  }
  Value is_inside;
  for (const TextureIndex& index : kTextureIndices) {
    if (!NeedsTest(caller, load, index.slot)) continue;
    const Value below = IsBelow(b, operands[index.slot], index.Limit(b, operands));
    is_inside = is_inside ? b.Binary(Op::kAnd, is_inside, below) : below;
  }
  const Value texel = b.Add(Op::kTextureLoad, load.type, operands.values());
  b.Return(OrZero(b, b.Name(is_inside, "is_inside"), texel));
}

Value LoadOrZero(Rewriter& b, const Instruction& load) {
  absl::InlinedVector<Value, 4> arguments = {load.slot(TextureSlot::kTexture)};
  uint32_t shape = 0;  // For each index: whether it is passed, and whether it is signed.
  for (const TextureIndex& index : kTextureIndices) {
    shape <<= 2;
    if (!NeedsTest(b, load, index.slot)) continue;
    arguments.push_back(load.slot(index.slot));
    shape |= IsSigned(b.types()[b.TypeOf(arguments.back())].scalar) ? 3 : 1;
  }
  const core::FunctionId helper =
      b.context().Helper({"load_or_zero", b.TypeOf(arguments[0]), load.type, shape}, load.type,
                         [&](Builder& inner) { BuildLoadOrZero(inner, b, load); });
  return b.Call(helper, arguments);
}

// Absent if the pointer is sure to be within its buffer.
Value IsInBuffer(Builder& b, Value pointer) {
  for (; pointer.is_local(); pointer = b.body()[pointer.local()].operand()) {
    const std::optional<Instruction> access = b.Match(pointer, Op::kAccess);
    if (!access && !b.Match(pointer, Op::kLet)) break;
    if (!access) continue;
    // A buffer from HLSL is itself the array. WebGPU lets none be bound without an element.
    const core::Type array = b.types()[Pointee(b.TypeOf(access->base()))];
    const Value buffer = access->base();
    const Value index = access->indices()[0];
    if (array.kind != TypeKind::kArray || !array.Has(core::kRuntimeSized)) continue;
    if (index == b.Zero(b.TypeOf(index))) break;
    return IsBelow(b, index, b.Add(Op::kArrayLength, kU32, {buffer}));
  }
  return {};
}

Replacement GuardAccess(Rewriter& b, const Instruction& use) {
  if (use.op == Op::kTextureLoad) return LoadOrZero(b, use);
  const Value is_inside = IsInBuffer(b, use.pointer());
  if (!is_inside) return core::kKeep;
  const bool only_reads = use.op == Op::kLoad || use.op == Op::kAtomicLoad;
  if (only_reads && IsFixed(use.type) && b.types()[use.type].kind != TypeKind::kMatrix)
    return OrZero(b, is_inside, b.AddAs(use.op, use));
  // WGSL cannot name a compare-exchange's result, so its two parts are kept apart.
  const bool is_pair = use.op == Op::kAtomicCompareExchange;
  const TypeId type = is_pair ? b.TypeOf(use.argument(1)) : use.type;
  const Value result = type != core::kVoid ? b.Var(type, b.Zero(type)) : Value();
  const Value exchanged = is_pair ? b.Var(core::kBool, b.Zero(core::kBool)) : Value();
  b.If(is_inside);
  const Value value = b.AddAs(use.op, use);
  if (result) b.Store(result, is_pair ? b.Extract(value, 0) : value);
  if (is_pair) b.Store(exchanged, b.Extract(value, 1));
  b.EndIf();
  if (is_pair) return b.Add(Op::kConstruct, use.type, {b.Load(result), b.Load(exchanged)});
  return result ? Replacement(b.Load(result)) : core::kDone;
}

}  // namespace

void ZeroOutOfRange(core::PassContext& context) {
  core::Features ops;
  if (context.options.guards.textures) ops |= {Op::kTextureLoad};
  if (context.options.guards.runtime_arrays)
    ops |= core::Features::With(core::ops::kAtomic) | core::Features{Op::kLoad, Op::kStore};
  RewriteFunctions(context, ops, GuardAccess);
}

}  // namespace umber::wgsl::writer
