#include "core/transform/robustness.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/analysis/pointers.h"
#include "core/analysis/ranges.h"
#include "core/ir/slots.h"
#include "core/transform/pass_tools.h"
#include "core/transform/texture_tools.h"

namespace umber::core {
namespace {

// Nothing is empty, so an index of zero never needs this.
Value ClampBelow(Builder& b, Value value, Value count) {
  const Value last = b.Binary(Op::kSub, count, b.Number(b.TypeOf(count), 1));
  return b.Binary(Op::kMin, b.AsUnsigned(value), last);
}

// No rule adds guarded operations, so the current one is also in the old body.
Value ClampIndex(Rewriter& b, const Instruction& instruction, uint32_t operand, uint32_t count) {
  const Value index = instruction.argument(operand);
  const Value old_index = b.old_function().body[b.old_position()].argument(operand);
  if (index.is_constant()) return NumberOf(b, index) < count ? index : b.U32(count - 1);
  if (b.options().guards.range_analysis) {
    const Range range = RangeOf(b, old_index);
    if (range.least >= 0 && range.most < count) return index;
  }
  if (count == 1) return b.U32(0);
  return b.Binary(Op::kMin, b.AsUnsigned(index), b.U32(count - 1));
}

// A pointer that a function was given may lead into any buffer, so it does not count.
bool IsInBoundedBuffer(const Rewriter& b, Value pointer) {
  const std::vector<ResourceSlot>& bounded = b.options().guards.bounded_buffers;
  if (bounded.empty()) return false;
  const Value root = RootOf(b.body(), pointer);
  const Module& original = b.module().original();
  if (!root.is_global() || root.index() >= original.globals.size()) return false;
  const std::optional<BindingPoint> source = original.globals[root.global()].binding;
  return source && std::ranges::count(bounded, SlotOf(*source)) != 0;
}

Value ClampChain(Rewriter& b, const Instruction& access) {
  absl::InlinedVector<Value, 8> operands = {access.base()};
  TypeId type = Pointee(b.TypeOf(access.base()));
  for (uint32_t i = 1; i < access.operands.size(); ++i) {
    Value index = access.argument(i);
    const Type info = b.types()[type];
    type = b.types().Part(type, NumberOf(b, index));
    if (info.count != 0) {
      if (info.kind != TypeKind::kStruct) index = ClampIndex(b, access, i, info.count);
    } else if (!IsZeroConstant(b.module(), index) && b.options().guards.runtime_arrays) {
      if (SpaceOf(access.type) == Space::kHandle) {
        b.context().diagnostics.Error(
            Span::At(b.location()),
            "an index into a binding array with no count cannot be clamped; give it a count, or "
            "turn off the clamps of runtime-sized arrays");
        return b.AddAs(Op::kAccess, access);
      }
      // The chain goes on from the array, whose length needs a pointer to it.
      const Value array = b.Access(operands[0], std::span(operands).subspan(1));
      operands = {array};
      index = ClampBelow(b, index, b.Add(Op::kArrayLength, kU32, {array}));
    }
    operands.push_back(index);
  }
  return b.Add(Op::kAccess, access.type, operands, access.flags);
}

Value ClampTextureOperands(Builder& b, const Instruction& instruction, Op raw) {
  TextureOperands operands(instruction);
  const auto clamp = [&](const TextureIndex& index) {
    Value& value = operands[index.slot];
    if (value && !IsZeroConstant(b.module(), value))
      value = ClampBelow(b, value, index.Limit(b, operands));
  };
  // The coordinates come last, since their limit depends on the level.
  for (const TextureIndex& index : std::span(kTextureIndices).subspan(1)) clamp(index);
  clamp(kTextureIndices[0]);
  return b.Add(raw, instruction.type, operands.values(), instruction.flags);
}

}  // namespace

Replacement ClampAccess(Rewriter& b, const Instruction& instruction) {
  const bool clamps = b.options().robustness;
  if (instruction.op == Op::kAccessGuarded) {
    return clamps && !IsInBoundedBuffer(b, instruction.base()) ? ClampChain(b, instruction)
                                                               : b.AddAs(Op::kAccess, instruction);
  }
  if (instruction.op == Op::kIndexGuarded) {
    if (!clamps) return b.AddAs(Op::kIndex, instruction);
    const uint32_t count = b.types()[b.TypeOf(instruction.base())].count;
    return b.Add(Op::kIndex, instruction.type,
                 {instruction.base(), ClampIndex(b, instruction, 1, count)}, instruction.flags);
  }
  const Op raw =
      instruction.op == Op::kTextureLoadGuarded ? Op::kTextureLoad : Op::kTextureDimensions;
  return clamps && b.options().guards.textures ? ClampTextureOperands(b, instruction, raw)
                                               : b.AddAs(raw, instruction);
}

}  // namespace umber::core
