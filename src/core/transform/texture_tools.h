// What several passes need to know of texture operations.
#ifndef UMBER_CORE_TRANSFORM_TEXTURE_TOOLS_H_
#define UMBER_CORE_TRANSFORM_TEXTURE_TOOLS_H_

#include <string_view>

#include "base/id_table.h"
#include "core/analysis/pointers.h"
#include "core/ir/builder.h"
#include "core/transform/pass_tools.h"

namespace umber::core {

inline constexpr Features kTextureOps = Features::With(ops::kTexture);

// Whether it is a derivative, or a texture operation that picks its level by them.
inline bool TakesDerivatives(const Instruction& instruction) {
  const Op op = instruction.op;
  if (op == Op::kTextureSample) {
    return !instruction.slot(TextureSlot::kLevel) && !instruction.slot(TextureSlot::kDdx);
  }
  return op == Op::kTextureLevel || op == Op::kTextureLevelUnclamped || IsDerivative(op);
}

// The first two are those of Access.
enum TextureUse : uint8_t {
  kIsRead = 1 << 0,
  kIsWritten = 1 << 1,
  kIsCompared = 1 << 2,
  kIsSampled = 1 << 3
};

// Each global's TextureUse bits. It does not follow a texture through a variable or a call.
inline IdTable<GlobalId, uint8_t> FindTextureUses(const Module& module) {
  IdTable<GlobalId, uint8_t> found;
  ForEachInstruction(module, kTextureOps, [&](const Body& body, uint32_t i) {
    const Value texture = GlobalOf(body, body[i].operand());
    if (!texture) return;
    uint8_t& uses = found[texture.global()];
    const Op op = body.op(i);
    if (op == Op::kTextureLoad || op == Op::kTexelPointer) uses |= kIsRead;
    if (op == Op::kTextureStore || op == Op::kTexelPointer) uses |= kIsWritten;
    if (op == Op::kTextureSample || op == Op::kTextureGather)
      uses |= body[i].slot(TextureSlot::kDepthReference) ? kIsCompared : kIsSampled;
  });
  return found;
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
