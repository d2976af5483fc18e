#include "core/transform/polyfill_tools.h"
#include "core/transform/texture_tools.h"
#include "core/workarounds/passes.h"

namespace umber::core {
namespace {

bool ComparesWith(const Builder& b, const Instruction& sample, TextureShape shape) {
  return sample.slot(TextureSlot::kDepthReference) &&
         b.types()[b.TypeOf(sample.slot(TextureSlot::kTexture))].texture().shape == shape;
}

Value GatherAt(Builder& b, const Instruction& sample, Value coordinates) {
  TextureOperands operands(sample);
  operands[TextureSlot::kCoordinates] = coordinates;
  operands[TextureSlot::kLevel] = {};
  return b.Add(Op::kTextureGather, kVec4F, operands.values());
}

}  // namespace

// The gather is made at the corner that four texels share, so that rounding cannot pick others.
Replacement Compare2dByGather(Rewriter& b, const Instruction& sample) {
  if (!ComparesWith(b, sample, TextureShape::k2d) &&
      !ComparesWith(b, sample, TextureShape::k2dArray))
    return kKeep;
  const Value size =
      b.Convert(kVec2F, QueryTexture(b, Op::kTextureDimensions, kVec2U, sample.operand()));
  const Value place = WithNumber(
      b, Op::kAdd, b.Binary(Op::kMul, sample.slot(TextureSlot::kCoordinates), size), 0.5);
  const Value corner = b.Unary(Op::kFloor, place);
  const Value weights = b.Binary(Op::kSub, place, corner);
  const Value texels = GatherAt(b, sample, b.Binary(Op::kDiv, corner, size));
  const Value rows =
      b.Add(Op::kMix, kVec2F,
            {b.Swizzle(texels, {3, 0}), b.Swizzle(texels, {2, 1}), b.Swizzle(weights, {0, 0})});
  return b.Add(Op::kMix, kF32, {b.Extract(rows, 0), b.Extract(rows, 1), b.Extract(weights, 1)});
}

Replacement CompareCubeArrayByGather(Rewriter& b, const Instruction& sample) {
  if (!ComparesWith(b, sample, TextureShape::kCubeArray)) return kKeep;
  return b.Add(
      Op::kDot, kF32,
      {GatherAt(b, sample, sample.slot(TextureSlot::kCoordinates)), b.Number(kVec4F, 0.25)});
}

}  // namespace umber::core
