#include "spirv/writer/encodings.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <spirv/unified1/spirv.hpp11>

namespace umber::spirv::writer {
namespace {

using core::Op;
using enum Form;
using enum spv::Op;

constexpr int kNone = 0;

struct Row {
  constexpr Row(Op op, Form form, auto any) : Row(op, form, any, any, any, any) {}
  constexpr Row(Op op, Form form, auto bools, auto unsigned_ints, auto signed_ints, auto floats)
      : op(op),
        encoding{form,
                 {static_cast<uint16_t>(bools), static_cast<uint16_t>(unsigned_ints),
                  static_cast<uint16_t>(signed_ints), static_cast<uint16_t>(floats)}} {}

  Op op;
  Encoding encoding;
};

constexpr Row kRows[] = {
    {Op::kConstruct, kCore, OpCompositeConstruct},
    {Op::kSelect, kCore, OpSelect},
    {Op::kIndex, kCore, OpVectorExtractDynamic},
    {Op::kNegate, kCore, kNone, OpSNegate, OpSNegate, OpFNegate},
    {Op::kNot, kCore, OpLogicalNot, OpNot, OpNot, kNone},
    {Op::kAdd, kCore, kNone, OpIAdd, OpIAdd, OpFAdd},
    {Op::kSub, kCore, kNone, OpISub, OpISub, OpFSub},
    {Op::kMul, kCore, kNone, OpIMul, OpIMul, OpFMul},
    {Op::kDiv, kCore, kNone, OpUDiv, OpSDiv, OpFDiv},
    {Op::kRem, kCore, kNone, OpUMod, kNone, OpFRem},
    {Op::kShl, kCore, OpShiftLeftLogical},
    {Op::kShr, kCore, kNone, OpShiftRightLogical, OpShiftRightArithmetic, kNone},
    {Op::kAnd, kCore, OpLogicalAnd, OpBitwiseAnd, OpBitwiseAnd, kNone},
    {Op::kOr, kCore, OpLogicalOr, OpBitwiseOr, OpBitwiseOr, kNone},
    {Op::kXor, kCore, OpLogicalNotEqual, OpBitwiseXor, OpBitwiseXor, kNone},
    {Op::kTranspose, kCore, OpTranspose},
    {Op::kDot, kCore, kNone, kNone, kNone, OpDot},
    {Op::kQuantizeToF16, kCore, OpQuantizeToF16},
    {Op::kCountOneBits, kCore, OpBitCount},
    {Op::kReverseBits, kCore, OpBitReverse},
    {Op::kExtractBits, kCore, kNone, OpBitFieldUExtract, OpBitFieldSExtract, kNone},
    {Op::kInsertBits, kCore, OpBitFieldInsert},
    {Op::kDpdx, kCore, OpDPdx},
    {Op::kDpdy, kCore, OpDPdy},
    {Op::kFwidth, kCore, OpFwidth},

    {Op::kEqual, kComparison, OpLogicalEqual, OpIEqual, OpIEqual, OpFOrdEqual},
    {Op::kNotEqual, kComparison, OpLogicalNotEqual, OpINotEqual, OpINotEqual, OpFUnordNotEqual},
    {Op::kLess, kComparison, kNone, OpULessThan, OpSLessThan, OpFOrdLessThan},
    {Op::kLessEqual, kComparison, kNone, OpULessThanEqual, OpSLessThanEqual, OpFOrdLessThanEqual},
    {Op::kGreater, kComparison, kNone, OpUGreaterThan, OpSGreaterThan, OpFOrdGreaterThan},
    {Op::kGreaterEqual, kComparison, kNone, OpUGreaterThanEqual, OpSGreaterThanEqual,
     OpFOrdGreaterThanEqual},

    {Op::kIsInf, kCore, OpIsInf},
    {Op::kIsNan, kCore, OpIsNan},

    {Op::kDeterminant, kGlsl, GLSLstd450Determinant},
    {Op::kAbs, kGlsl, kNone, kNone, GLSLstd450SAbs, GLSLstd450FAbs},
    {Op::kAcos, kGlsl, GLSLstd450Acos},
    {Op::kAcosh, kGlsl, GLSLstd450Acosh},
    {Op::kAsin, kGlsl, GLSLstd450Asin},
    {Op::kAsinh, kGlsl, GLSLstd450Asinh},
    {Op::kAtan, kGlsl, GLSLstd450Atan},
    {Op::kAtan2, kGlsl, GLSLstd450Atan2},
    {Op::kAtanh, kGlsl, GLSLstd450Atanh},
    {Op::kCeil, kGlsl, GLSLstd450Ceil},
    {Op::kClamp, kGlsl, kNone, kNone, kNone, GLSLstd450NClamp},
    {Op::kCos, kGlsl, GLSLstd450Cos},
    {Op::kCosh, kGlsl, GLSLstd450Cosh},
    {Op::kCross, kGlsl, GLSLstd450Cross},
    {Op::kDegrees, kGlsl, GLSLstd450Degrees},
    {Op::kDistance, kGlsl, GLSLstd450Distance},
    {Op::kExp, kGlsl, GLSLstd450Exp},
    {Op::kExp2, kGlsl, GLSLstd450Exp2},
    {Op::kFaceForward, kGlsl, GLSLstd450FaceForward},
    {Op::kFloor, kGlsl, GLSLstd450Floor},
    {Op::kFma, kGlsl, GLSLstd450Fma},
    {Op::kFract, kGlsl, GLSLstd450Fract},
    {Op::kFrexp, kGlsl, GLSLstd450FrexpStruct},
    {Op::kInverseSqrt, kGlsl, GLSLstd450InverseSqrt},
    {Op::kLdexp, kGlsl, GLSLstd450Ldexp},
    {Op::kLength, kGlsl, GLSLstd450Length},
    {Op::kLog, kGlsl, GLSLstd450Log},
    {Op::kLog2, kGlsl, GLSLstd450Log2},
    {Op::kMax, kGlsl, kNone, GLSLstd450UMax, GLSLstd450SMax, GLSLstd450FMax},
    {Op::kMin, kGlsl, kNone, GLSLstd450UMin, GLSLstd450SMin, GLSLstd450FMin},
    {Op::kMaxNumber, kGlsl, GLSLstd450NMax},
    {Op::kMinNumber, kGlsl, GLSLstd450NMin},
    {Op::kMix, kGlsl, GLSLstd450FMix},
    {Op::kModf, kGlsl, GLSLstd450ModfStruct},
    {Op::kNormalize, kGlsl, GLSLstd450Normalize},
    {Op::kPow, kGlsl, GLSLstd450Pow},
    {Op::kRadians, kGlsl, GLSLstd450Radians},
    {Op::kReflect, kGlsl, GLSLstd450Reflect},
    {Op::kRefract, kGlsl, GLSLstd450Refract},
    {Op::kRound, kGlsl, GLSLstd450RoundEven},
    {Op::kSign, kGlsl, kNone, kNone, GLSLstd450SSign, GLSLstd450FSign},
    {Op::kSin, kGlsl, GLSLstd450Sin},
    {Op::kSinh, kGlsl, GLSLstd450Sinh},
    {Op::kSqrt, kGlsl, GLSLstd450Sqrt},
    {Op::kStep, kGlsl, GLSLstd450Step},
    {Op::kTan, kGlsl, GLSLstd450Tan},
    {Op::kTanh, kGlsl, GLSLstd450Tanh},
    {Op::kTrunc, kGlsl, GLSLstd450Trunc},
    {Op::kFirstLeadingBit, kGlsl, kNone, GLSLstd450FindUMsb, GLSLstd450FindSMsb, kNone},
    {Op::kFirstTrailingBit, kGlsl, GLSLstd450FindILsb},
    {Op::kPack2x16Float, kGlsl, GLSLstd450PackHalf2x16},
    {Op::kPack2x16Snorm, kGlsl, GLSLstd450PackSnorm2x16},
    {Op::kPack2x16Unorm, kGlsl, GLSLstd450PackUnorm2x16},
    {Op::kPack4x8Snorm, kGlsl, GLSLstd450PackSnorm4x8},
    {Op::kPack4x8Unorm, kGlsl, GLSLstd450PackUnorm4x8},
    {Op::kUnpack2x16Float, kGlsl, GLSLstd450UnpackHalf2x16},
    {Op::kUnpack2x16Snorm, kGlsl, GLSLstd450UnpackSnorm2x16},
    {Op::kUnpack2x16Unorm, kGlsl, GLSLstd450UnpackUnorm2x16},
    {Op::kUnpack4x8Snorm, kGlsl, GLSLstd450UnpackSnorm4x8},
    {Op::kUnpack4x8Unorm, kGlsl, GLSLstd450UnpackUnorm4x8},

    {Op::kSubgroupAdd, kOther, kNone, OpGroupNonUniformIAdd, OpGroupNonUniformIAdd,
     OpGroupNonUniformFAdd},
    {Op::kSubgroupAll, kOther, OpGroupNonUniformAll},
    {Op::kSubgroupAnd, kOther, OpGroupNonUniformBitwiseAnd},
    {Op::kSubgroupAny, kOther, OpGroupNonUniformAny},
    {Op::kSubgroupBallot, kOther, OpGroupNonUniformBallot},
    {Op::kSubgroupBroadcast, kOther, OpGroupNonUniformBroadcast},
    {Op::kSubgroupBroadcastFirst, kOther, OpGroupNonUniformBroadcastFirst},
    {Op::kSubgroupMax, kOther, kNone, OpGroupNonUniformUMax, OpGroupNonUniformSMax,
     OpGroupNonUniformFMax},
    {Op::kSubgroupMin, kOther, kNone, OpGroupNonUniformUMin, OpGroupNonUniformSMin,
     OpGroupNonUniformFMin},
    {Op::kSubgroupMul, kOther, kNone, OpGroupNonUniformIMul, OpGroupNonUniformIMul,
     OpGroupNonUniformFMul},
    {Op::kSubgroupOr, kOther, OpGroupNonUniformBitwiseOr},
    {Op::kSubgroupXor, kOther, OpGroupNonUniformBitwiseXor},
    {Op::kSubgroupElect, kOther, OpGroupNonUniformElect},
    {Op::kSubgroupExclusiveAdd, kOther, kNone, OpGroupNonUniformIAdd, OpGroupNonUniformIAdd,
     OpGroupNonUniformFAdd},
    {Op::kSubgroupExclusiveMul, kOther, kNone, OpGroupNonUniformIMul, OpGroupNonUniformIMul,
     OpGroupNonUniformFMul},
    {Op::kSubgroupInclusiveAdd, kOther, kNone, OpGroupNonUniformIAdd, OpGroupNonUniformIAdd,
     OpGroupNonUniformFAdd},
    {Op::kSubgroupInclusiveMul, kOther, kNone, OpGroupNonUniformIMul, OpGroupNonUniformIMul,
     OpGroupNonUniformFMul},
    {Op::kSubgroupAllEqual, kOther, OpGroupNonUniformAllEqual},
    {Op::kSubgroupCountBits, kOther, OpGroupNonUniformBallotBitCount},
    {Op::kSubgroupExclusiveCountBits, kOther, OpGroupNonUniformBallotBitCount},
    {Op::kSubgroupMatch, kOther, OpGroupNonUniformPartitionNV},
    {Op::kSubgroupPartitionedAdd, kOther, kNone, OpGroupNonUniformIAdd, OpGroupNonUniformIAdd,
     OpGroupNonUniformFAdd},
    {Op::kSubgroupPartitionedMul, kOther, kNone, OpGroupNonUniformIMul, OpGroupNonUniformIMul,
     OpGroupNonUniformFMul},
    {Op::kSubgroupPartitionedAnd, kOther, OpGroupNonUniformBitwiseAnd},
    {Op::kSubgroupPartitionedOr, kOther, OpGroupNonUniformBitwiseOr},
    {Op::kSubgroupPartitionedXor, kOther, OpGroupNonUniformBitwiseXor},
    {Op::kSubgroupShuffle, kOther, OpGroupNonUniformShuffle},
    {Op::kSubgroupShuffleDown, kOther, OpGroupNonUniformShuffleDown},
    {Op::kSubgroupShuffleUp, kOther, OpGroupNonUniformShuffleUp},
    {Op::kSubgroupShuffleXor, kOther, OpGroupNonUniformShuffleXor},
    {Op::kQuadBroadcast, kOther, OpGroupNonUniformQuadBroadcast},
    {Op::kQuadSwapDiagonal, kOther, OpGroupNonUniformQuadSwap},
    {Op::kQuadSwapX, kOther, OpGroupNonUniformQuadSwap},
    {Op::kQuadSwapY, kOther, OpGroupNonUniformQuadSwap},

    {Op::kAtomicLoad, kOther, OpAtomicLoad},
    {Op::kAtomicStore, kOther, OpAtomicStore},
    {Op::kAtomicAdd, kOther, OpAtomicIAdd},
    {Op::kAtomicSub, kOther, OpAtomicISub},
    {Op::kAtomicMax, kOther, kNone, OpAtomicUMax, OpAtomicSMax, kNone},
    {Op::kAtomicMin, kOther, kNone, OpAtomicUMin, OpAtomicSMin, kNone},
    {Op::kAtomicAnd, kOther, OpAtomicAnd},
    {Op::kAtomicOr, kOther, OpAtomicOr},
    {Op::kAtomicXor, kOther, OpAtomicXor},
    {Op::kAtomicExchange, kOther, OpAtomicExchange},
    {Op::kAtomicCompareExchange, kOther, OpAtomicCompareExchange},
    {Op::kDpdxCoarse, kOther, OpDPdxCoarse},
    {Op::kDpdxFine, kOther, OpDPdxFine},
    {Op::kDpdyCoarse, kOther, OpDPdyCoarse},
    {Op::kDpdyFine, kOther, OpDPdyFine},
    {Op::kFwidthCoarse, kOther, OpFwidthCoarse},
    {Op::kFwidthFine, kOther, OpFwidthFine},
    {Op::kAll, kOther, OpAll},
    {Op::kAny, kOther, OpAny},
};

constexpr std::array<Encoding, core::kCoreOpCount> IndexByOp() {
  std::array<Encoding, core::kCoreOpCount> encodings = {};
  for (const Row& row : kRows) encodings[Index(row.op)] = row.encoding;
  return encodings;
}

}  // namespace

constinit const std::array<Encoding, core::kCoreOpCount> kEncodings = IndexByOp();

}  // namespace umber::spirv::writer
