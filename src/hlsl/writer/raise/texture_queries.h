// Turns each question about a texture into GetDimensions, which answers them all at once.
//
//                                    %all = GetDimensions %t, 0u
//   %n = TextureNumLayers %t   =>    %n = Extract %all, 2
#ifndef UMBER_HLSL_WRITER_RAISE_TEXTURE_QUERIES_H_
#define UMBER_HLSL_WRITER_RAISE_TEXTURE_QUERIES_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

core::Replacement LowerTextureQuery(core::Rewriter& b, const core::Instruction& query);

inline constexpr core::Features kTextureQueryOps = {
    core::Op::kTextureDimensions, core::Op::kTextureNumLayers, core::Op::kTextureNumLevels,
    core::Op::kTextureNumSamples};

inline constexpr core::Pass kTextureQueries = {
    .name = "TextureQueries",
    .triggers = kTextureQueryOps,
    .forbids = {core::Op::kTextureLoadGuarded, core::Op::kTextureDimensionsGuarded,
                core::Op::kTextureSampleClampToEdge},
    .removes = kTextureQueryOps,
    .rule = LowerTextureQuery,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_TEXTURE_QUERIES_H_
