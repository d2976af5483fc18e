// What several passes need to know of texture operations.
#ifndef UMBER_CORE_TRANSFORM_TEXTURE_TOOLS_H_
#define UMBER_CORE_TRANSFORM_TEXTURE_TOOLS_H_

#include <string_view>

#include "core/ir/builder.h"

namespace umber::core {

// Whether it is a derivative, or a texture operation that picks its level by them.
inline bool TakesDerivatives(const Instruction& instruction) {
  const Op op = instruction.op;
  if (op == Op::kTextureSample) {
    return !instruction.slot(TextureSlot::kLevel) && !instruction.slot(TextureSlot::kDdx);
  }
  return op == Op::kTextureLevel || op == Op::kTextureLevelUnclamped || IsDerivative(op);
}

inline Value QueryTexture(Builder& b, Op query, TypeId type, Value texture, Value level = {}) {
  TextureOperands operands;
  operands[TextureSlot::kTexture] = texture;
  operands[TextureSlot::kLevel] = level;
  return b.Add(query, type, operands.values());
}

// An operand that picks a texel, and the query that gives its limit.
struct TextureIndex {
  // That limit, as u32s, for an operation that has this operand.
  Value Limit(Builder& b, TextureOperands& operands) const {
    return QueryTexture(b, query, b.types().WithScalar(b.TypeOf(operands[slot]), Scalar::kU32),
                        operands[TextureSlot::kTexture],
                        query == Op::kTextureDimensions ? operands[TextureSlot::kLevel] : Value());
  }

  TextureSlot slot;
  Op query;
  std::string_view name;
};

inline constexpr TextureIndex kTextureIndices[] = {
    {TextureSlot::kCoordinates, Op::kTextureDimensions, "at"},
    {TextureSlot::kArrayIndex, Op::kTextureNumLayers, "layer"},
    {TextureSlot::kSampleIndex, Op::kTextureNumSamples, "sample_index"},
    {TextureSlot::kLevel, Op::kTextureNumLevels, "level"},
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_TEXTURE_TOOLS_H_
