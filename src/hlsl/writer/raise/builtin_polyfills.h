// The passes that write built-in functions in terms of those that HLSL has.
#ifndef UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
#define UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_

#include "core/pass/pipeline.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/spellings.h"

namespace umber::hlsl::writer {

// Writes the built-in functions that need HLSL's own operations, or that HLSL has for only some
// types. The core's polyfills do the others.
//
//   %y = QuantizeToF16 %x   =>   %y = F16ToF32 (F32ToF16 %x)
Replacement PolyfillBuiltin(Rewriter& b, const Instruction& call);

inline constexpr core::Features kMissingBuiltins = {
    Op::kQuantizeToF16,       Op::kPack2x16Float,     Op::kUnpack2x16Float,
    Op::kSubgroupShuffleDown, Op::kSubgroupShuffleUp, Op::kSubgroupShuffleXor};

// HLSL has these for some types only.
inline constexpr core::Features kPartialBuiltins = {
    Op::kBitcast,          Op::kDot,         Op::kCountOneBits, Op::kFirstLeadingBit,
    Op::kFirstTrailingBit, Op::kReverseBits, Op::kSubgroupAnd,  Op::kSubgroupOr,
    Op::kSubgroupXor};

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "BuiltinPolyfills",
    .triggers = kMissingBuiltins | kPartialBuiltins,
    .forbids = {Op::kCountLeadingZeros, Op::kCountTrailingZeros},
    .removes = kMissingBuiltins,
    .rule = PolyfillBuiltin,
};

// Turns each question about a texture into GetDimensions, which answers them all at once.
//
//                                    %all = GetDimensions %t, 0u
//   %n = TextureNumLayers %t   =>    %n = Extract %all, 2
Replacement LowerTextureQuery(Rewriter& b, const Instruction& query);

inline constexpr core::Features kTextureQueryOps = {Op::kTextureDimensions, Op::kTextureNumLayers,
                                                    Op::kTextureNumLevels, Op::kTextureNumSamples};

inline constexpr core::Pass kTextureQueries = {
    .name = "TextureQueries",
    .triggers = kTextureQueryOps,
    .forbids = {Op::kTextureLoadGuarded, Op::kTextureDimensionsGuarded,
                Op::kTextureSampleClampToEdge},
    .removes = kTextureQueryOps,
    .rule = LowerTextureQuery,
};

// Keeps the operations on packed bytes that the shader model has an intrinsic for, and writes out
// the others. HLSL's own unsigned clamp takes signed numbers, so it is never used.
//
//   %word = Pack4xU8Clamp %x   =>   %word = Pack4xU8 (Min %x, 255u)
Replacement FitPackedOperation(Rewriter& b, const Instruction& call);

inline constexpr core::Pass kPackedIntrinsics = {
    .name = "PackedIntrinsics",
    .triggers = kPackedIntrinsicOps | core::Features{Op::kPack4xU8Clamp},
    .removes = {Op::kPack4xU8Clamp},
    .rule = FitPackedOperation,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
