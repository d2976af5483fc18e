// The built-in function for each opcode that has one, and all that the printer accepts.
#ifndef UMBER_GLSL_WRITER_SPELLINGS_H_
#define UMBER_GLSL_WRITER_SPELLINGS_H_

#include <array>

#include "glsl/writer/dialect.h"
#include "text/c_family.h"

namespace umber::glsl::writer {

inline constexpr auto kFunctions = [] {
  using enum Op;
  return std::to_array<text::Spelling>({
      {kMatrixMul, " * ", text::Precedence::kMultiplicative},
      {kAcosh, "acosh"},
      {kAsinh, "asinh"},
      {kAtan2, "atan"},
      {kAtanh, "atanh"},
      {kDegrees, "degrees"},
      {kInverseSqrt, "inversesqrt"},
      {kLdexp, "ldexp"},
      {kRadians, "radians"},
      {kRound, "roundEven"},
      {kSign, "sign"},
      {kSmoothstep, "smoothstep"},
      {kTanh, "tanh"},
      {kCountOneBits, "bitCount"},
      {kFirstLeadingBit, "findMSB"},
      {kFirstTrailingBit, "findLSB"},
      {kReverseBits, "bitfieldReverse"},
      {kExtractBits, "bitfieldExtract"},
      {kInsertBits, "bitfieldInsert"},
      {kPack2x16Float, "packHalf2x16"},
      {kPack2x16Snorm, "packSnorm2x16"},
      {kPack2x16Unorm, "packUnorm2x16"},
      {kUnpack2x16Float, "unpackHalf2x16"},
      {kUnpack2x16Snorm, "unpackSnorm2x16"},
      {kUnpack2x16Unorm, "unpackUnorm2x16"},
      {kAtomicAdd, "atomicAdd"},
      {kAtomicAnd, "atomicAnd"},
      {kAtomicExchange, "atomicExchange"},
      {kAtomicMax, "atomicMax"},
      {kAtomicMin, "atomicMin"},
      {kAtomicOr, "atomicOr"},
      {kAtomicXor, "atomicXor"},
      {kAtomicCompSwap, "atomicCompSwap"},
      {kStorageBarrier, "groupMemoryBarrier(); barrier"},
      {kTextureBarrier, "groupMemoryBarrier(); barrier"},
      {kWorkgroupBarrier, "memoryBarrierShared(); barrier"},
      {kDpdx, "dFdx"},
      {kDpdxCoarse, "dFdxCoarse"},
      {kDpdxFine, "dFdxFine"},
      {kDpdy, "dFdy"},
      {kDpdyCoarse, "dFdyCoarse"},
      {kDpdyFine, "dFdyFine"},
      {kFwidthCoarse, "fwidthCoarse"},
      {kFwidthFine, "fwidthFine"},
      {kSubgroupAdd, "subgroupAdd"},
      {kSubgroupAll, "subgroupAll"},
      {kSubgroupAllEqual, "subgroupAllEqual"},
      {kSubgroupAnd, "subgroupAnd"},
      {kSubgroupAny, "subgroupAny"},
      {kSubgroupBallot, "subgroupBallot"},
      {kSubgroupBroadcast, "subgroupShuffle"},
      {kSubgroupBroadcastFirst, "subgroupBroadcastFirst"},
      {kSubgroupCountBits, "subgroupBallotBitCount"},
      {kSubgroupElect, "subgroupElect"},
      {kSubgroupExclusiveAdd, "subgroupExclusiveAdd"},
      {kSubgroupExclusiveCountBits, "subgroupBallotExclusiveBitCount"},
      {kSubgroupExclusiveMul, "subgroupExclusiveMul"},
      {kSubgroupInclusiveAdd, "subgroupInclusiveAdd"},
      {kSubgroupInclusiveMul, "subgroupInclusiveMul"},
      {kSubgroupMax, "subgroupMax"},
      {kSubgroupMin, "subgroupMin"},
      {kSubgroupMul, "subgroupMul"},
      {kSubgroupOr, "subgroupOr"},
      {kSubgroupShuffle, "subgroupShuffle"},
      {kSubgroupShuffleDown, "subgroupShuffleDown"},
      {kSubgroupShuffleUp, "subgroupShuffleUp"},
      {kSubgroupShuffleXor, "subgroupShuffleXor"},
      {kSubgroupXor, "subgroupXor"},
      {kQuadBroadcast, "subgroupQuadBroadcast"},
      {kQuadSwapDiagonal, "subgroupQuadSwapDiagonal"},
      {kQuadSwapX, "subgroupQuadSwapHorizontal"},
      {kQuadSwapY, "subgroupQuadSwapVertical"},
      // The kit would print these itself, which their spellings prevent.
      {kBitcast, "bitcast"},
      {kBufferContents, "contents"},
  });
}();

inline constexpr text::Spellings kSpellings = text::WithCommonFunctions(kFunctions);

inline constexpr core::Features kPrintedOpcodes = [] {
  using enum Op;
  return text::kFamilyOpcodes | kSpellings.Opcodes() |
         core::Features{kSaturate,         kArrayLength,      kBufferCounter,     kBuiltinInput,
                        kSpecConstant,     kIsHelper,         kTextureDimensions, kTextureNumLayers,
                        kTextureNumLevels, kTextureNumSamples};
}();

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_SPELLINGS_H_
