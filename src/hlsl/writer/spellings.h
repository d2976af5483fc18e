// The intrinsic function for each opcode that has one, and all that the printer accepts.
#ifndef UMBER_HLSL_WRITER_SPELLINGS_H_
#define UMBER_HLSL_WRITER_SPELLINGS_H_

#include "hlsl/writer/dialect.h"
#include "text/c_family.h"

namespace umber::hlsl::writer {

inline constexpr text::Spelling kIntrinsics[] = {
    {core::Op::kDegrees, "degrees"},
    {core::Op::kFma, "mad"},
    {core::Op::kFract, "frac"},
    {core::Op::kMaxNumber, "max"},
    {core::Op::kMinNumber, "min"},
    {core::Op::kMix, "lerp"},
    {core::Op::kRadians, "radians"},
    {core::Op::kRound, "round"},
    {core::Op::kSaturate, "saturate"},
    {core::Op::kSmoothstep, "smoothstep"},
    {core::Op::kTanh, "tanh"},
    {core::Op::kCountOneBits, "countbits"},
    {core::Op::kFirstLeadingBit, "firstbithigh"},
    {core::Op::kFirstTrailingBit, "firstbitlow"},
    {core::Op::kReverseBits, "reversebits"},
    {core::Op::kStorageBarrier, "DeviceMemoryBarrierWithGroupSync"},
    {core::Op::kTextureBarrier, "DeviceMemoryBarrierWithGroupSync"},
    {core::Op::kWorkgroupBarrier, "GroupMemoryBarrierWithGroupSync"},
    {core::Op::kDpdx, "ddx"},
    {core::Op::kDpdxCoarse, "ddx_coarse"},
    {core::Op::kDpdxFine, "ddx_fine"},
    {core::Op::kDpdy, "ddy"},
    {core::Op::kDpdyCoarse, "ddy_coarse"},
    {core::Op::kDpdyFine, "ddy_fine"},
    {core::Op::kSubgroupAdd, "WaveActiveSum"},
    {core::Op::kSubgroupAll, "WaveActiveAllTrue"},
    {core::Op::kSubgroupAnd, "WaveActiveBitAnd"},
    {core::Op::kSubgroupAny, "WaveActiveAnyTrue"},
    {core::Op::kSubgroupBallot, "WaveActiveBallot"},
    {core::Op::kSubgroupBroadcast, "WaveReadLaneAt"},
    {core::Op::kSubgroupBroadcastFirst, "WaveReadLaneFirst"},
    {core::Op::kSubgroupMax, "WaveActiveMax"},
    {core::Op::kSubgroupMin, "WaveActiveMin"},
    {core::Op::kSubgroupMul, "WaveActiveProduct"},
    {core::Op::kSubgroupOr, "WaveActiveBitOr"},
    {core::Op::kSubgroupXor, "WaveActiveBitXor"},
    {core::Op::kSubgroupElect, "WaveIsFirstLane"},
    {core::Op::kSubgroupExclusiveAdd, "WavePrefixSum"},
    {core::Op::kSubgroupExclusiveMul, "WavePrefixProduct"},
    {core::Op::kSubgroupShuffle, "WaveReadLaneAt"},
    {core::Op::kSubgroupAllEqual, "WaveActiveAllEqual"},
    {core::Op::kSubgroupCountBits, "WaveActiveCountBits"},
    {core::Op::kSubgroupExclusiveCountBits, "WavePrefixCountBits"},
    {core::Op::kSubgroupMatch, "WaveMatch"},
    {core::Op::kSubgroupPartitionedAdd, "WaveMultiPrefixSum"},
    {core::Op::kSubgroupPartitionedMul, "WaveMultiPrefixProduct"},
    {core::Op::kSubgroupPartitionedAnd, "WaveMultiPrefixBitAnd"},
    {core::Op::kSubgroupPartitionedOr, "WaveMultiPrefixBitOr"},
    {core::Op::kSubgroupPartitionedXor, "WaveMultiPrefixBitXor"},
    {core::Op::kQuadBroadcast, "QuadReadLaneAt"},
    {core::Op::kQuadSwapDiagonal, "QuadReadAcrossDiagonal"},
    {core::Op::kQuadSwapX, "QuadReadAcrossX"},
    {core::Op::kQuadSwapY, "QuadReadAcrossY"},
    {core::Op::kIsResident, "CheckAccessFullyMapped"},
    {core::Op::kIsHelper, "IsHelperLane"},
    {core::Op::kAttributeAtCentroid, "EvaluateAttributeCentroid"},
    {core::Op::kAttributeAtSample, "EvaluateAttributeAtSample"},
    {core::Op::kAttributeAtOffset, "EvaluateAttributeSnapped"},
    {core::Op::kAttributeAtVertex, "GetAttributeAtVertex"},
    {kAsDouble, "asdouble"},
    {kF16ToF32, "f16tof32"},
    {kF32ToF16, "f32tof16"},
    {kLaneCount, "WaveGetLaneCount"},
    {kLaneIndex, "WaveGetLaneIndex"},
};

inline constexpr text::Spellings kSpellings = text::WithCommonFunctions(kIntrinsics);

inline constexpr core::Features kPrintedOpcodes = [] {
  using enum core::Op;
  return text::kFamilyOpcodes | kSpellings.Opcodes() | core::Features::DialectOps() |
         core::Features::With(core::ops::kRayQuery) |
         core::Features{kMatrixMul, kSign, kTextureSamplePosition};
}();

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_SPELLINGS_H_
