// The emitter's table: how it writes each operation, and so which ones it accepts.
#ifndef UMBER_SPIRV_WRITER_ENCODING_TABLE_H_
#define UMBER_SPIRV_WRITER_ENCODING_TABLE_H_

#include <spirv/unified1/GLSL.std.450.h>

#include <array>
#include <cstdint>

#include "core/ir/features.h"
#include "spirv/writer/common_names.h"

namespace umber::spirv::writer {

enum class Form : uint8_t {
  kUnsupported,  // A pass must remove it.
  kCore,         // A core opcode, chosen by the result's scalar.
  kComparison,   // A core opcode, chosen by the first operand's scalar.
  kGlsl,         // An instruction of GLSL.std.450, chosen by the result's scalar.

  // The emitter has a function for each of these, which may look its opcode up here.
  kControl,
  kMemory,
  kValue,
  kTexture,
  kAtomic,
  kSubgroup,
  kStage,
  kRay,
  kForeign,
};

struct Encoding {
  // 0 where the emitter has code for that kind of scalar.
  uint16_t For(Scalar scalar) const {
    return codes[(scalar >= Scalar::kU16) + (scalar >= Scalar::kI16) + IsFloat(scalar)];
  }

  Form form = Form::kUnsupported;
  bool is_direct = false;  // Its form is one of the three that need no code.
  uint16_t codes[4] = {};  // For bools and structs; unsigned integers; signed integers; floats.
};

namespace encoding_table {

using enum Form;
using enum spv::Op;

inline constexpr int kNone = 0;

struct Row {
  constexpr Row(Op op, Form form, auto any) : Row(op, form, any, any, any, any) {}
  constexpr Row(Op op, Form form, auto integers, auto floats)
      : Row(op, form, kNone, integers, integers, floats) {}
  constexpr Row(Op op, Form form, auto bools, auto unsigned_ints, auto signed_ints, auto floats)
      : op(op),
        encoding{form,
                 form == kCore || form == kComparison || form == kGlsl,
                 {static_cast<uint16_t>(bools), static_cast<uint16_t>(unsigned_ints),
                  static_cast<uint16_t>(signed_ints), static_cast<uint16_t>(floats)}} {}

  Op op;
  Encoding encoding;
};

inline constexpr Row kRows[] = {
    {Op::kConstruct, kCore, OpCompositeConstruct},
    {Op::kSelect, kCore, OpSelect},
    {Op::kIndex, kCore, OpVectorExtractDynamic},
    {Op::kNegate, kCore, OpSNegate, OpFNegate},
    {Op::kNot, kCore, OpLogicalNot, OpNot, OpNot, kNone},
    {Op::kAdd, kCore, OpIAdd, OpFAdd},
    {Op::kSub, kCore, OpISub, OpFSub},
    {Op::kMul, kCore, OpIMul, OpFMul},
    {Op::kDiv, kCore, kNone, OpUDiv, OpSDiv, OpFDiv},
    {Op::kRem, kCore, kNone, OpUMod, kNone, OpFRem},
    {Op::kShl, kCore, OpShiftLeftLogical},
    {Op::kShr, kCore, kNone, OpShiftRightLogical, OpShiftRightArithmetic, kNone},
    {Op::kAnd, kCore, OpLogicalAnd, OpBitwiseAnd, OpBitwiseAnd, kNone},
    {Op::kOr, kCore, OpLogicalOr, OpBitwiseOr, OpBitwiseOr, kNone},
    {Op::kXor, kCore, OpLogicalNotEqual, OpBitwiseXor, OpBitwiseXor, kNone},
    {Op::kTranspose, kCore, OpTranspose},
    {Op::kDot, kCore, kNone, OpDot},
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
    {Op::kAbs, kGlsl, kNone, GLSLstd450FAbs},
    {Op::kAcos, kGlsl, GLSLstd450Acos},
    {Op::kAcosh, kGlsl, GLSLstd450Acosh},
    {Op::kAsin, kGlsl, GLSLstd450Asin},
    {Op::kAsinh, kGlsl, GLSLstd450Asinh},
    {Op::kAtan, kGlsl, GLSLstd450Atan},
    {Op::kAtan2, kGlsl, GLSLstd450Atan2},
    {Op::kAtanh, kGlsl, GLSLstd450Atanh},
    {Op::kCeil, kGlsl, GLSLstd450Ceil},
    {Op::kClamp, kGlsl, kNone, GLSLstd450NClamp},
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
    {Op::kSmoothstep, kGlsl, GLSLstd450SmoothStep},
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

    {Op::kSubgroupAdd, kSubgroup, OpGroupNonUniformIAdd, OpGroupNonUniformFAdd},
    {Op::kSubgroupAll, kSubgroup, OpGroupNonUniformAll},
    {Op::kSubgroupAnd, kSubgroup, OpGroupNonUniformBitwiseAnd},
    {Op::kSubgroupAny, kSubgroup, OpGroupNonUniformAny},
    {Op::kSubgroupBallot, kSubgroup, OpGroupNonUniformBallot},
    {Op::kSubgroupBroadcast, kSubgroup, OpGroupNonUniformBroadcast},
    {Op::kSubgroupBroadcastFirst, kSubgroup, OpGroupNonUniformBroadcastFirst},
    {Op::kSubgroupMax, kSubgroup, kNone, OpGroupNonUniformUMax, OpGroupNonUniformSMax,
     OpGroupNonUniformFMax},
    {Op::kSubgroupMin, kSubgroup, kNone, OpGroupNonUniformUMin, OpGroupNonUniformSMin,
     OpGroupNonUniformFMin},
    {Op::kSubgroupMul, kSubgroup, OpGroupNonUniformIMul, OpGroupNonUniformFMul},
    {Op::kSubgroupOr, kSubgroup, OpGroupNonUniformBitwiseOr},
    {Op::kSubgroupXor, kSubgroup, OpGroupNonUniformBitwiseXor},
    {Op::kSubgroupElect, kSubgroup, OpGroupNonUniformElect},
    {Op::kSubgroupExclusiveAdd, kSubgroup, OpGroupNonUniformIAdd, OpGroupNonUniformFAdd},
    {Op::kSubgroupExclusiveMul, kSubgroup, OpGroupNonUniformIMul, OpGroupNonUniformFMul},
    {Op::kSubgroupInclusiveAdd, kSubgroup, OpGroupNonUniformIAdd, OpGroupNonUniformFAdd},
    {Op::kSubgroupInclusiveMul, kSubgroup, OpGroupNonUniformIMul, OpGroupNonUniformFMul},
    {Op::kSubgroupAllEqual, kSubgroup, OpGroupNonUniformAllEqual},
    {Op::kSubgroupCountBits, kSubgroup, OpGroupNonUniformBallotBitCount},
    {Op::kSubgroupExclusiveCountBits, kSubgroup, OpGroupNonUniformBallotBitCount},
    {Op::kSubgroupMatch, kSubgroup, OpGroupNonUniformPartitionNV},
    {Op::kSubgroupPartitionedAdd, kSubgroup, OpGroupNonUniformIAdd, OpGroupNonUniformFAdd},
    {Op::kSubgroupPartitionedMul, kSubgroup, OpGroupNonUniformIMul, OpGroupNonUniformFMul},
    {Op::kSubgroupPartitionedAnd, kSubgroup, OpGroupNonUniformBitwiseAnd},
    {Op::kSubgroupPartitionedOr, kSubgroup, OpGroupNonUniformBitwiseOr},
    {Op::kSubgroupPartitionedXor, kSubgroup, OpGroupNonUniformBitwiseXor},
    {Op::kSubgroupShuffle, kSubgroup, OpGroupNonUniformShuffle},
    {Op::kSubgroupShuffleDown, kSubgroup, OpGroupNonUniformShuffleDown},
    {Op::kSubgroupShuffleUp, kSubgroup, OpGroupNonUniformShuffleUp},
    {Op::kSubgroupShuffleXor, kSubgroup, OpGroupNonUniformShuffleXor},
    {Op::kQuadBroadcast, kSubgroup, OpGroupNonUniformQuadBroadcast},
    {Op::kQuadSwapDiagonal, kSubgroup, OpGroupNonUniformQuadSwap},
    {Op::kQuadSwapX, kSubgroup, OpGroupNonUniformQuadSwap},
    {Op::kQuadSwapY, kSubgroup, OpGroupNonUniformQuadSwap},

    {Op::kAtomicLoad, kAtomic, OpAtomicLoad},
    {Op::kAtomicStore, kAtomic, OpAtomicStore},
    {Op::kAtomicAdd, kAtomic, OpAtomicIAdd},
    {Op::kAtomicSub, kAtomic, OpAtomicISub},
    {Op::kAtomicMax, kAtomic, kNone, OpAtomicUMax, OpAtomicSMax, kNone},
    {Op::kAtomicMin, kAtomic, kNone, OpAtomicUMin, OpAtomicSMin, kNone},
    {Op::kAtomicAnd, kAtomic, OpAtomicAnd},
    {Op::kAtomicOr, kAtomic, OpAtomicOr},
    {Op::kAtomicXor, kAtomic, OpAtomicXor},
    {Op::kAtomicExchange, kAtomic, OpAtomicExchange},
    {Op::kAtomicCompareExchange, kAtomic, OpAtomicCompareExchange},
    {Op::kDpdxCoarse, kValue, OpDPdxCoarse},
    {Op::kDpdxFine, kValue, OpDPdxFine},
    {Op::kDpdyCoarse, kValue, OpDPdyCoarse},
    {Op::kDpdyFine, kValue, OpDPdyFine},
    {Op::kFwidthCoarse, kValue, OpFwidthCoarse},
    {Op::kFwidthFine, kValue, OpFwidthFine},
    {Op::kAll, kValue, OpAll},
    {Op::kAny, kValue, OpAny},
};

// The operations that have no opcode here.
struct Group {
  Form form;
  core::Features ops;
};

inline constexpr Group kGroups[] = {
    {kControl, (core::Features::With(core::Effect::kControl) - core::Features{Op::kLoopGuarded}) |
                   core::Features{Op::kDemote}},
    {kMemory, {Op::kParam,          Op::kVar,
               Op::kLoad,           Op::kStore,
               Op::kAccess,         Op::kArrayLength,
               Op::kBufferContents, Op::kBufferCounter,
               Op::kCall,           Op::kLet,
               Op::kCopyLogical,    Op::kInsert,
               Op::kShuffle,        Op::kExtract,
               Op::kSwizzle,        Op::kSpecConstant,
               Op::kIsHelper,       Op::kStorageBarrier,
               Op::kTextureBarrier, Op::kWorkgroupBarrier,
               Op::kBarrier}},
    {kValue,
     {Op::kSplat, Op::kConvert, Op::kBitcast, Op::kConvertAddress, Op::kDereference,
      Op::kAttributeAtCentroid, Op::kAttributeAtSample, Op::kAttributeAtOffset, Op::kIsResident,
      Op::kDot4I8Packed, Op::kDot4U8Packed, Op::kScale, Op::kMatrixMul, Op::kSaturate}},
    {kTexture,
     {Op::kTextureSample, Op::kTextureGather, Op::kTextureLoad, Op::kTextureStore,
      Op::kTexelPointer, Op::kTextureLevel, Op::kTextureLevelUnclamped, Op::kTextureDimensions,
      Op::kTextureNumLayers, Op::kTextureNumLevels, Op::kTextureNumSamples}},
    {kStage, core::Features::With(core::ops::kStage)},
    {kRay, core::Features::With(core::ops::kRayQuery | core::ops::kRayStage)},
    {kForeign, core::Features::With(core::ops::kForeign)},
};

constexpr std::array<Encoding, core::kCoreOpCount> IndexByOp() {
  std::array<Encoding, core::kCoreOpCount> encodings = {};
  for (const Row& row : kRows) encodings[Index(row.op)] = row.encoding;
  for (const Group& group : kGroups) {
    for (uint32_t i = 0; i < core::kCoreOpCount; ++i) {
      if (group.ops.Has(static_cast<Op>(i))) encodings[i].form = group.form;
    }
  }
  return encodings;
}

}  // namespace encoding_table

inline constexpr std::array<Encoding, core::kCoreOpCount> kEncodings = encoding_table::IndexByOp();

inline spv::Op OpcodeOf(Op op, Scalar scalar) {
  return static_cast<spv::Op>(kEncodings[Index(op)].For(scalar));
}

inline constexpr core::Features kEmittedOps = [] {
  core::Features emitted;
  for (uint32_t i = 0; i < core::kCoreOpCount; ++i) {
    if (kEncodings[i].form != Form::kUnsupported) emitted.Add(static_cast<Op>(i));
  }
  return emitted;
}();

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_ENCODING_TABLE_H_
