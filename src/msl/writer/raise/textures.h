// MslTextureKinds gives HLSL's textures the types that their uses need. Only a depth texture can be
// compared with, and few formats can be both read and written. An array that is also read without
// comparing keeps its type, and the printer casts it for each comparison.
//
//   global @shadow: texture<sampled, 2d, f32>   =>   global @shadow: texture<depth, 2d, f32>
//
// MslTextureMethods gives texture operations the operands that Metal's methods take.
//
//   TextureSample coordinates: %uvw   =>   TextureSample coordinates: %uv, array_index: %layer
//   TextureDimensions %t              =>   Construct (TextureWidth %t), (TextureHeight %t)
#ifndef UMBER_MSL_WRITER_RAISE_TEXTURES_H_
#define UMBER_MSL_WRITER_RAISE_TEXTURES_H_

#include "core/pass/pipeline.h"
#include "msl/writer/dialect.h"

namespace umber::msl::writer {

void ChooseTextureKinds(core::PassContext& context);
Replacement FitTextureMethod(Rewriter& b, const Instruction& instruction);

inline constexpr core::Pass kTextureKinds = {
    .name = "MslTextureKinds",
    .forbids = {core::Trait::kIndirectHandle},
    .run = ChooseTextureKinds,
    // WGSL's types say all of this.
    .is_needed = [](const core::Module& module) { return module.resources_are_values; },
};

inline constexpr core::Pass kTextureMethods = {
    .name = "MslTextureMethods",
    .triggers = {Op::kTextureSample, Op::kTextureGather, Op::kTextureLoad, Op::kTextureStore,
                 Op::kTexelPointer, Op::kTextureDimensions},
    .forbids = {Op::kDiscard},
    .removes = {Op::kTextureDimensions},
    .adds = {Op::kBuiltinInput, kTextureWidth, kTextureHeight, kTextureDepth, kTextureFence,
             kAttachmentLoad},
    .rule = FitTextureMethod,
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_TEXTURES_H_
