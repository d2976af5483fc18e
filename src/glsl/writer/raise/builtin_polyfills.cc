#include "glsl/writer/raise/builtin_polyfills.h"

#include "core/ir/simplify.h"
#include "core/transform/by_parts.h"
#include "core/transform/math_polyfills.h"
#include "core/transform/polyfill_tools.h"
#include "core/transform/polyfills.h"
#include "core/transform/stage_values.h"

namespace umber::glsl::writer {
namespace {

// Without the shift, NVIDIA's driver takes the packing and the unpacking to cancel.
Value QuantizeToF16(Builder& b, const Instruction& call) {
  const auto quantize = [&](Value x) {
    const Value halves = b.Add(Op::kPack2x16Float, core::kU32, {b.Splat(core::kVec2F, x)});
    const Value high = WithNumber(b, Op::kShr, halves, 16);
    return b.Extract(b.Add(Op::kUnpack2x16Float, core::kVec2F, {high}), 0);
  };
  if (call.type == core::kF32) return quantize(call.operand());
  return BuildByParts(b, call.type,
                      [&](Value index) { return quantize(PartAt(b, call.operand(), index)); });
}

// GLSL's `min` and `max` may give either operand if one is a NaN.
Value ChooseNumber(Builder& b, const Instruction& call) {
  const TypeId bools = ShapedLike(b, call.lhs(), Scalar::kBool);
  const Value chosen = b.AddAs(call.op == Op::kMinNumber ? Op::kMin : Op::kMax, call);
  const Value unless_left = b.Select(b.Add(Op::kIsNan, bools, {call.lhs()}), call.rhs(), chosen);
  return b.Select(b.Add(Op::kIsNan, bools, {call.rhs()}), call.lhs(), unless_left);
}

// GLSL ES compares in an array at an offset only if it is given the gradients.
Replacement AddGradients(Rewriter& b, const Instruction& sample) {
  if (!sample.slot(TextureSlot::kOffset) || !sample.slot(TextureSlot::kDepthReference) ||
      sample.slot(TextureSlot::kLevel) || sample.slot(TextureSlot::kBias) ||
      sample.slot(TextureSlot::kDdx) || !IsEs(b.options())) {
    return kKeep;
  }
  const core::TextureType texture = b.types()[b.TypeOf(sample.operand())].texture();
  if (!texture.arrayed()) return kKeep;
  const Value coordinates = sample.slot(TextureSlot::kCoordinates);
  const Value planar =
      Reshape(b, coordinates, VectorType(Scalar::kF32, texture.coordinate_components()));
  core::TextureOperands operands(sample);
  operands[TextureSlot::kDdx] = b.Unary(Op::kDpdx, planar);
  operands[TextureSlot::kDdy] = b.Unary(Op::kDpdy, planar);
  return b.Add(sample.op, sample.type, operands.values(), sample.flags);
}

}  // namespace

Replacement PolyfillBuiltin(Rewriter& b, const Instruction& call) {
  const core::Type type = b.types()[call.type];
  const bool is_float = IsFloat(type.scalar);
  switch (call.op) {
    case Op::kQuantizeToF16: return CallHelper(b, call, "quantize_to_f16", QuantizeToF16);
    case Op::kMinNumber: return CallHelper(b, call, "min_number", ChooseNumber);
    case Op::kMaxNumber: return CallHelper(b, call, "max_number", ChooseNumber);
    case Op::kTextureSample: return AddGradients(b, call);
    // GLSL's `%` takes no floats and nothing negative, and its `abs` nothing unsigned.
    case Op::kAbs:
    case Op::kRem: return PolyfillMath(b, {call.op, 0, call.type, call.operands});
    case Op::kDot:
      return is_float ? kKeep : CallHelper(b, call, "integer_dot", core::SumOfProducts);
    case Op::kSign:
      return IsUnsigned(type.scalar) ? WithNumber(b, Op::kMin, call.operand(), 1) : kKeep;
    case Op::kSmoothstep:
      return AreOrdered(b.module(), call.argument(0), call.argument(1)) ? kKeep : Polyfill(b, call);
    // A matrix's layouts are all one type in GLSL.
    case Op::kCopyLogical: return type.kind == TypeKind::kMatrix ? kKeep : Polyfill(b, call);
    // A matrix that has no floats is an array.
    default:
      return is_float && IsFloat(b.types()[b.TypeOf(call.operand())].scalar) ? kKeep
                                                                             : Polyfill(b, call);
  }
}

}  // namespace umber::glsl::writer
