// WGSL's built-in functions, other than value constructors.
#ifndef UMBER_WGSL_LANGUAGE_BUILTIN_NAMES_H_
#define UMBER_WGSL_LANGUAGE_BUILTIN_NAMES_H_

#include <cstdint>
#include <string_view>

#include "core/ir/op.h"

// X(name, its core::Op, its overloads in the reader's builtin_table.cc)
#define UMBER_WGSL_BUILTIN_FUNCTIONS(X)                                   \
  X(bitcast, kBitcast, kBitcast)                                          \
  X(all, kAll, kBoolReduction)                                            \
  X(any, kAny, kBoolReduction)                                            \
  X(select, kSelect, kSelect)                                             \
  X(arrayLength, kArrayLength, kArrayLength)                              \
  X(abs, kAbs, kNumber1)                                                  \
  X(acos, kAcos, kFloat1)                                                 \
  X(acosh, kAcosh, kFloat1)                                               \
  X(asin, kAsin, kFloat1)                                                 \
  X(asinh, kAsinh, kFloat1)                                               \
  X(atan, kAtan, kFloat1)                                                 \
  X(atan2, kAtan2, kFloat2)                                               \
  X(atanh, kAtanh, kFloat1)                                               \
  X(ceil, kCeil, kFloat1)                                                 \
  X(clamp, kClamp, kClamp)                                                \
  X(cos, kCos, kFloat1)                                                   \
  X(cosh, kCosh, kFloat1)                                                 \
  X(countLeadingZeros, kCountLeadingZeros, kInteger1)                     \
  X(countOneBits, kCountOneBits, kInteger1)                               \
  X(countTrailingZeros, kCountTrailingZeros, kInteger1)                   \
  X(cross, kCross, kCross)                                                \
  X(degrees, kDegrees, kFloat1)                                           \
  X(determinant, kDeterminant, kDeterminant)                              \
  X(distance, kDistance, kDistance)                                       \
  X(dot, kDot, kDot)                                                      \
  X(dot4I8Packed, kDot4I8Packed, kDotSignedBytes)                         \
  X(dot4U8Packed, kDot4U8Packed, kDotUnsignedBytes)                       \
  X(exp, kExp, kFloat1)                                                   \
  X(exp2, kExp2, kFloat1)                                                 \
  X(extractBits, kExtractBits, kExtractBits)                              \
  X(faceForward, kFaceForward, kVector3)                                  \
  X(firstLeadingBit, kFirstLeadingBit, kInteger1)                         \
  X(firstTrailingBit, kFirstTrailingBit, kInteger1)                       \
  X(floor, kFloor, kFloat1)                                               \
  X(fma, kFma, kFloat3)                                                   \
  X(fract, kFract, kFloat1)                                               \
  X(frexp, kFrexp, kFrexp)                                                \
  X(insertBits, kInsertBits, kInsertBits)                                 \
  X(inverseSqrt, kInverseSqrt, kFloat1)                                   \
  X(ldexp, kLdexp, kLdexp)                                                \
  X(length, kLength, kLength)                                             \
  X(log, kLog, kFloat1)                                                   \
  X(log2, kLog2, kFloat1)                                                 \
  X(max, kMax, kNumber2)                                                  \
  X(min, kMin, kNumber2)                                                  \
  X(mix, kMix, kMix)                                                      \
  X(modf, kModf, kModf)                                                   \
  X(normalize, kNormalize, kVector1)                                      \
  X(pow, kPow, kFloat2)                                                   \
  X(quantizeToF16, kQuantizeToF16, kSingleFloat)                          \
  X(radians, kRadians, kFloat1)                                           \
  X(reflect, kReflect, kVector2)                                          \
  X(refract, kRefract, kRefract)                                          \
  X(reverseBits, kReverseBits, kInteger1)                                 \
  X(round, kRound, kFloat1)                                               \
  X(saturate, kSaturate, kFloat1)                                         \
  X(sign, kSign, kSign)                                                   \
  X(sin, kSin, kFloat1)                                                   \
  X(sinh, kSinh, kFloat1)                                                 \
  X(smoothstep, kSmoothstep, kFloat3)                                     \
  X(sqrt, kSqrt, kFloat1)                                                 \
  X(step, kStep, kFloat2)                                                 \
  X(tan, kTan, kFloat1)                                                   \
  X(tanh, kTanh, kFloat1)                                                 \
  X(transpose, kTranspose, kTranspose)                                    \
  X(trunc, kTrunc, kFloat1)                                               \
  X(pack2x16float, kPack2x16Float, kPack2)                                \
  X(pack2x16snorm, kPack2x16Snorm, kPack2)                                \
  X(pack2x16unorm, kPack2x16Unorm, kPack2)                                \
  X(pack4x8snorm, kPack4x8Snorm, kPack4)                                  \
  X(pack4x8unorm, kPack4x8Unorm, kPack4)                                  \
  X(pack4xI8, kPack4xI8, kPackSigned)                                     \
  X(pack4xI8Clamp, kPack4xI8Clamp, kPackSigned)                           \
  X(pack4xU8, kPack4xU8, kPackUnsigned)                                   \
  X(pack4xU8Clamp, kPack4xU8Clamp, kPackUnsigned)                         \
  X(unpack2x16float, kUnpack2x16Float, kUnpack2)                          \
  X(unpack2x16snorm, kUnpack2x16Snorm, kUnpack2)                          \
  X(unpack2x16unorm, kUnpack2x16Unorm, kUnpack2)                          \
  X(unpack4x8snorm, kUnpack4x8Snorm, kUnpack4)                            \
  X(unpack4x8unorm, kUnpack4x8Unorm, kUnpack4)                            \
  X(unpack4xI8, kUnpack4xI8, kUnpackSigned)                               \
  X(unpack4xU8, kUnpack4xU8, kUnpackUnsigned)                             \
  X(dpdx, kDpdx, kSingleFloat)                                            \
  X(dpdxCoarse, kDpdxCoarse, kSingleFloat)                                \
  X(dpdxFine, kDpdxFine, kSingleFloat)                                    \
  X(dpdy, kDpdy, kSingleFloat)                                            \
  X(dpdyCoarse, kDpdyCoarse, kSingleFloat)                                \
  X(dpdyFine, kDpdyFine, kSingleFloat)                                    \
  X(fwidth, kFwidth, kSingleFloat)                                        \
  X(fwidthCoarse, kFwidthCoarse, kSingleFloat)                            \
  X(fwidthFine, kFwidthFine, kSingleFloat)                                \
  X(textureDimensions, kTextureDimensions, kDimensions)                   \
  X(textureGather, kTextureGather, kGather)                               \
  X(textureGatherCompare, kTextureGather, kGatherCompare)                 \
  X(textureLoad, kTextureLoadGuarded, kLoad)                              \
  X(textureNumLayers, kTextureNumLayers, kNumLayers)                      \
  X(textureNumLevels, kTextureNumLevels, kNumLevels)                      \
  X(textureNumSamples, kTextureNumSamples, kNumSamples)                   \
  X(textureSample, kTextureSample, kSample)                               \
  X(textureSampleBaseClampToEdge, kTextureSampleClampToEdge, kSampleBase) \
  X(textureSampleBias, kTextureSample, kSampleBias)                       \
  X(textureSampleCompare, kTextureSample, kSampleCompare)                 \
  X(textureSampleCompareLevel, kTextureSample, kSampleCompare)            \
  X(textureSampleGrad, kTextureSample, kSampleGrad)                       \
  X(textureSampleLevel, kTextureSample, kSampleLevel)                     \
  X(textureStore, kTextureStore, kStore)                                  \
  X(atomicLoad, kAtomicLoad, kAtomicLoad)                                 \
  X(atomicStore, kAtomicStore, kAtomicStore)                              \
  X(atomicStoreMax, kAtomicMax, kWideAtomicStore)                         \
  X(atomicStoreMin, kAtomicMin, kWideAtomicStore)                         \
  X(atomicAdd, kAtomicAdd, kAtomicUpdate)                                 \
  X(atomicSub, kAtomicSub, kAtomicUpdate)                                 \
  X(atomicMax, kAtomicMax, kAtomicUpdate)                                 \
  X(atomicMin, kAtomicMin, kAtomicUpdate)                                 \
  X(atomicAnd, kAtomicAnd, kAtomicUpdate)                                 \
  X(atomicOr, kAtomicOr, kAtomicUpdate)                                   \
  X(atomicXor, kAtomicXor, kAtomicUpdate)                                 \
  X(atomicExchange, kAtomicExchange, kAtomicUpdate)                       \
  X(atomicCompareExchangeWeak, kAtomicCompareExchange, kCompareExchange)  \
  X(storageBarrier, kStorageBarrier, kBarrier)                            \
  X(textureBarrier, kTextureBarrier, kBarrier)                            \
  X(workgroupBarrier, kWorkgroupBarrier, kBarrier)                        \
  X(workgroupUniformLoad, kWorkgroupUniformLoad, kUniformLoad)            \
  X(subgroupAdd, kSubgroupAdd, kConcrete1)                                \
  X(subgroupAll, kSubgroupAll, kVote)                                     \
  X(subgroupAnd, kSubgroupAnd, kInteger1)                                 \
  X(subgroupAny, kSubgroupAny, kVote)                                     \
  X(subgroupBallot, kSubgroupBallot, kBallot)                             \
  X(subgroupBroadcast, kSubgroupBroadcast, kBroadcast)                    \
  X(subgroupBroadcastFirst, kSubgroupBroadcastFirst, kConcrete1)          \
  X(subgroupElect, kSubgroupElect, kElect)                                \
  X(subgroupExclusiveAdd, kSubgroupExclusiveAdd, kConcrete1)              \
  X(subgroupExclusiveMul, kSubgroupExclusiveMul, kConcrete1)              \
  X(subgroupInclusiveAdd, kSubgroupInclusiveAdd, kConcrete1)              \
  X(subgroupInclusiveMul, kSubgroupInclusiveMul, kConcrete1)              \
  X(subgroupMax, kSubgroupMax, kConcrete1)                                \
  X(subgroupMin, kSubgroupMin, kConcrete1)                                \
  X(subgroupMul, kSubgroupMul, kConcrete1)                                \
  X(subgroupOr, kSubgroupOr, kInteger1)                                   \
  X(subgroupShuffle, kSubgroupShuffle, kShuffle)                          \
  X(subgroupShuffleDown, kSubgroupShuffleDown, kShuffleBy)                \
  X(subgroupShuffleUp, kSubgroupShuffleUp, kShuffleBy)                    \
  X(subgroupShuffleXor, kSubgroupShuffleXor, kShuffleXor)                 \
  X(subgroupXor, kSubgroupXor, kInteger1)                                 \
  X(quadBroadcast, kQuadBroadcast, kQuadBroadcast)                        \
  X(quadSwapDiagonal, kQuadSwapDiagonal, kConcrete1)                      \
  X(quadSwapX, kQuadSwapX, kConcrete1)                                    \
  X(quadSwapY, kQuadSwapY, kConcrete1)                                    \
  X(bufferView, kBufferView, kBufferView)                                 \
  X(bufferArrayView, kBufferArrayView, kBufferArrayView)                  \
  X(bufferLength, kBufferLength, kBufferLength)

namespace umber::wgsl {

inline constexpr std::string_view kBuiltinFunctionNames[] = {
#define UMBER_ROW(name, op, overloads) #name,
    UMBER_WGSL_BUILTIN_FUNCTIONS(UMBER_ROW)
#undef UMBER_ROW
};

inline constexpr core::Op kBuiltinFunctionOps[] = {
#define UMBER_ROW(name, op, overloads) core::Op::op,
    UMBER_WGSL_BUILTIN_FUNCTIONS(UMBER_ROW)
#undef UMBER_ROW
};

enum class BuiltinName : uint8_t {
#define UMBER_ROW(name, op, overloads) name,
  UMBER_WGSL_BUILTIN_FUNCTIONS(UMBER_ROW)
#undef UMBER_ROW
};

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_LANGUAGE_BUILTIN_NAMES_H_
