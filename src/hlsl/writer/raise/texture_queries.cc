#include "hlsl/writer/raise/texture_queries.h"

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
  const uint32_t size_lanes = texture.size_lanes();
  const uint32_t lanes = size_lanes + texture.arrayed() + (has_levels || texture.multisampled());
  const core::TypeId type = VectorType(core::Scalar::kU32, lanes);

  const Value level = query.slot(TextureSlot::kLevel);
  const Value all = has_levels ? b.Add(kGetDimensions, type,
                                       {handle, level ? b.Bitcast(core::kU32, level) : b.U32(0)})
                               : b.Add(kGetDimensions, type, {handle});

  if (query.op == Op::kTextureNumLayers) return b.Extract(all, size_lanes);
  if (query.op != Op::kTextureDimensions) return b.Extract(all, lanes - 1);
  if (lanes == size_lanes) return all;
  if (size_lanes == 3) return b.Swizzle(all, {0, 1, 2});
  return size_lanes == 2 ? b.Swizzle(all, {0, 1}) : b.Extract(all, 0);
}

}  // namespace umber::hlsl::writer
