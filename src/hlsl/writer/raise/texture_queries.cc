#include "hlsl/writer/raise/texture_queries.h"

#include "core/transform/by_parts.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

using core::Op;
using core::TextureSlot;
using core::Value;

core::Replacement LowerTextureQuery(core::Rewriter& b, const core::Instruction& query) {
  const Value handle = query.slot(TextureSlot::kTexture);
  const core::TextureType texture = b.types()[b.TypeOf(handle)].texture();
  const bool has_levels = !IsWritable(texture) && !texture.multisampled() &&
                          texture.shape != core::TextureShape::kBuffer;
  const uint32_t dimensions = texture.size_components();
  const uint32_t count = dimensions + texture.arrayed() + (has_levels || texture.multisampled());
  const core::TypeId type = VectorType(core::Scalar::kU32, count);

  const Value level = query.slot(TextureSlot::kLevel);
  const Value all = has_levels ? b.Add(kGetDimensions, type,
                                       {handle, level ? b.Bitcast(core::kU32, level) : b.U32(0)})
                               : b.Add(kGetDimensions, type, {handle});

  if (query.op == Op::kTextureNumLayers) return b.Extract(all, dimensions);
  if (query.op != Op::kTextureDimensions) return b.Extract(all, count - 1);
  return count == dimensions ? all : FirstComponents(b, all, dimensions);
}

}  // namespace umber::hlsl::writer
