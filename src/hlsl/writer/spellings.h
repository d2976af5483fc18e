// The intrinsic function for each opcode that has one, and all that the printer accepts.
#ifndef UMBER_HLSL_WRITER_SPELLINGS_H_
#define UMBER_HLSL_WRITER_SPELLINGS_H_

#include <algorithm>
#include <string_view>

#include "hlsl/writer/dialect.h"
#include "text/c_family.h"

namespace umber::hlsl::writer {

inline constexpr text::Spelling kIntrinsics[] = {
    {Op::kDegrees, "degrees"},
    {Op::kFma, "mad"},
    {Op::kFract, "frac"},
    {Op::kMaxNumber, "max"},
    {Op::kMinNumber, "min"},
    {Op::kMix, "lerp"},
    {Op::kRadians, "radians"},
    {Op::kRound, "round"},
    {Op::kSaturate, "saturate"},
    {Op::kSmoothstep, "smoothstep"},
    {Op::kTanh, "tanh"},
    {Op::kCountOneBits, "countbits"},
    {Op::kFirstLeadingBit, "firstbithigh"},
    {Op::kFirstTrailingBit, "firstbitlow"},
    {Op::kReverseBits, "reversebits"},
    {Op::kStorageBarrier, "DeviceMemoryBarrierWithGroupSync"},
    {Op::kTextureBarrier, "DeviceMemoryBarrierWithGroupSync"},
    {Op::kWorkgroupBarrier, "GroupMemoryBarrierWithGroupSync"},
    {Op::kDpdx, "ddx"},
    {Op::kDpdxCoarse, "ddx_coarse"},
    {Op::kDpdxFine, "ddx_fine"},
    {Op::kDpdy, "ddy"},
    {Op::kDpdyCoarse, "ddy_coarse"},
    {Op::kDpdyFine, "ddy_fine"},
    {Op::kSubgroupAdd, "WaveActiveSum"},
    {Op::kSubgroupAll, "WaveActiveAllTrue"},
    {Op::kSubgroupAnd, "WaveActiveBitAnd"},
    {Op::kSubgroupAny, "WaveActiveAnyTrue"},
    {Op::kSubgroupBallot, "WaveActiveBallot"},
    {Op::kSubgroupBroadcast, "WaveReadLaneAt"},
    {Op::kSubgroupBroadcastFirst, "WaveReadLaneFirst"},
    {Op::kSubgroupMax, "WaveActiveMax"},
    {Op::kSubgroupMin, "WaveActiveMin"},
    {Op::kSubgroupMul, "WaveActiveProduct"},
    {Op::kSubgroupOr, "WaveActiveBitOr"},
    {Op::kSubgroupXor, "WaveActiveBitXor"},
    {Op::kSubgroupElect, "WaveIsFirstLane"},
    {Op::kSubgroupExclusiveAdd, "WavePrefixSum"},
    {Op::kSubgroupExclusiveMul, "WavePrefixProduct"},
    {Op::kSubgroupShuffle, "WaveReadLaneAt"},
    {Op::kSubgroupAllEqual, "WaveActiveAllEqual"},
    {Op::kSubgroupCountBits, "WaveActiveCountBits"},
    {Op::kSubgroupExclusiveCountBits, "WavePrefixCountBits"},
    {Op::kSubgroupMatch, "WaveMatch"},
    {Op::kSubgroupPartitionedAdd, "WaveMultiPrefixSum"},
    {Op::kSubgroupPartitionedMul, "WaveMultiPrefixProduct"},
    {Op::kSubgroupPartitionedAnd, "WaveMultiPrefixBitAnd"},
    {Op::kSubgroupPartitionedOr, "WaveMultiPrefixBitOr"},
    {Op::kSubgroupPartitionedXor, "WaveMultiPrefixBitXor"},
    {Op::kQuadBroadcast, "QuadReadLaneAt"},
    {Op::kQuadSwapDiagonal, "QuadReadAcrossDiagonal"},
    {Op::kQuadSwapX, "QuadReadAcrossX"},
    {Op::kQuadSwapY, "QuadReadAcrossY"},
    {Op::kIsResident, "CheckAccessFullyMapped"},
    {Op::kIsHelper, "IsHelperLane"},
    {Op::kAttributeAtCentroid, "EvaluateAttributeCentroid"},
    {Op::kAttributeAtSample, "EvaluateAttributeAtSample"},
    {Op::kAttributeAtOffset, "EvaluateAttributeSnapped"},
    {Op::kAttributeAtVertex, "GetAttributeAtVertex"},
    {kAsDouble, "asdouble"},
    {kF16ToF32, "f16tof32"},
    {kF32ToF16, "f32tof16"},
    {kLaneCount, "WaveGetLaneCount"},
    {kLaneIndex, "WaveGetLaneIndex"},
};

inline constexpr text::Spellings kSpellings = text::WithCommonFunctions(kIntrinsics);

struct PackedIntrinsic {
  Op op;
  HlslShaderModel since;
  std::string_view before;  // What is printed around the operands.
  std::string_view after;
};

inline constexpr PackedIntrinsic kPackedForms[] = {
    {Op::kDot4I8Packed, HlslShaderModel::k6_4, "dot4add_i8packed(", ", int(0))"},
    {Op::kDot4U8Packed, HlslShaderModel::k6_4, "dot4add_u8packed(", ", 0u)"},
    {Op::kPack4xI8, HlslShaderModel::k6_6, "uint(pack_s8(", "))"},
    {Op::kPack4xI8Clamp, HlslShaderModel::k6_6, "uint(pack_clamp_s8(", "))"},
    {Op::kPack4xU8, HlslShaderModel::k6_6, "uint(pack_u8(", "))"},
    {Op::kUnpack4xI8, HlslShaderModel::k6_6, "unpack_s8s32(int8_t4_packed(", "))"},
    {Op::kUnpack4xU8, HlslShaderModel::k6_6, "unpack_u8u32(uint8_t4_packed(", "))"},
};

// Null for an operation that has none.
constexpr const PackedIntrinsic* FindPackedIntrinsic(Op op) {
  const PackedIntrinsic* form = std::ranges::find(kPackedForms, op, &PackedIntrinsic::op);
  return form != std::end(kPackedForms) ? form : nullptr;
}

inline constexpr core::Features kPackedIntrinsicOps = [] {
  core::Features opcodes;
  for (const PackedIntrinsic& form : kPackedForms) opcodes.Add(form.op);
  return opcodes;
}();

inline constexpr core::Features kPrintedOpcodes = [] {
  using enum core::Op;
  return text::kFamilyOpcodes | kSpellings.Opcodes() | kPackedIntrinsicOps |
         core::Features::DialectOps() | core::Features::With(core::ops::kRayQuery) |
         core::Features{kMatrixMul, kSign, kTextureSamplePosition};
}();

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_SPELLINGS_H_
