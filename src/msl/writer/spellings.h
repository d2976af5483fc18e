// The library function for each opcode that has one, and all that the printer accepts.
#ifndef UMBER_MSL_WRITER_SPELLINGS_H_
#define UMBER_MSL_WRITER_SPELLINGS_H_

#include "msl/writer/dialect.h"
#include "text/c_family.h"

namespace umber::msl::writer {

inline constexpr text::Spelling kLibrary[] = {
    {core::Op::kMatrixMul, " * ", text::Precedence::kMultiplicative},
    {core::Op::kAcosh, "acosh"},
    {core::Op::kAsinh, "asinh"},
    {core::Op::kAtanh, "atanh"},
    {core::Op::kLdexp, "ldexp"},
    {core::Op::kMaxNumber, "fmax"},
    {core::Op::kMinNumber, "fmin"},
    {core::Op::kRound, "rint"},
    {core::Op::kSaturate, "saturate"},
    {core::Op::kSign, "sign"},
    {core::Op::kTanh, "precise::tanh"},  // The fast one gives NaN for large numbers.
    {core::Op::kCountLeadingZeros, "clz"},
    {core::Op::kCountOneBits, "popcount"},
    {core::Op::kCountTrailingZeros, "ctz"},
    {core::Op::kReverseBits, "reverse_bits"},
    {core::Op::kExtractBits, "extract_bits"},
    {core::Op::kInsertBits, "insert_bits"},
    {core::Op::kPack2x16Snorm, "pack_float_to_snorm2x16"},
    {core::Op::kPack2x16Unorm, "pack_float_to_unorm2x16"},
    {core::Op::kPack4x8Snorm, "pack_float_to_snorm4x8"},
    {core::Op::kPack4x8Unorm, "pack_float_to_unorm4x8"},
    {core::Op::kUnpack2x16Snorm, "unpack_snorm2x16_to_float"},
    {core::Op::kUnpack2x16Unorm, "unpack_unorm2x16_to_float"},
    {core::Op::kUnpack4x8Snorm, "unpack_snorm4x8_to_float"},
    {core::Op::kUnpack4x8Unorm, "unpack_unorm4x8_to_float"},
    {core::Op::kAtomicLoad, "atomic_load_explicit"},
    {core::Op::kAtomicStore, "atomic_store_explicit"},
    {core::Op::kAtomicAdd, "atomic_fetch_add_explicit"},
    {core::Op::kAtomicSub, "atomic_fetch_sub_explicit"},
    {core::Op::kAtomicMax, "atomic_fetch_max_explicit"},
    {core::Op::kAtomicMin, "atomic_fetch_min_explicit"},
    {core::Op::kAtomicAnd, "atomic_fetch_and_explicit"},
    {core::Op::kAtomicOr, "atomic_fetch_or_explicit"},
    {core::Op::kAtomicXor, "atomic_fetch_xor_explicit"},
    {core::Op::kAtomicExchange, "atomic_exchange_explicit"},
    {core::Op::kDpdx, "dfdx"},
    {core::Op::kDpdxCoarse, "dfdx"},
    {core::Op::kDpdxFine, "dfdx"},
    {core::Op::kDpdy, "dfdy"},
    {core::Op::kDpdyCoarse, "dfdy"},
    {core::Op::kDpdyFine, "dfdy"},
    {core::Op::kFwidthCoarse, "fwidth"},
    {core::Op::kSubgroupAdd, "simd_sum"},
    {core::Op::kSubgroupAll, "simd_all"},
    {core::Op::kSubgroupAnd, "simd_and"},
    {core::Op::kSubgroupAny, "simd_any"},
    {core::Op::kSubgroupBroadcast, "simd_broadcast"},
    {core::Op::kSubgroupBroadcastFirst, "simd_broadcast_first"},
    {core::Op::kSubgroupMax, "simd_max"},
    {core::Op::kSubgroupMin, "simd_min"},
    {core::Op::kSubgroupMul, "simd_product"},
    {core::Op::kSubgroupOr, "simd_or"},
    {core::Op::kSubgroupXor, "simd_xor"},
    {core::Op::kSubgroupElect, "simd_is_first"},
    {core::Op::kSubgroupExclusiveAdd, "simd_prefix_exclusive_sum"},
    {core::Op::kSubgroupExclusiveMul, "simd_prefix_exclusive_product"},
    {core::Op::kSubgroupInclusiveAdd, "simd_prefix_inclusive_sum"},
    {core::Op::kSubgroupInclusiveMul, "simd_prefix_inclusive_product"},
    {core::Op::kSubgroupShuffle, "simd_shuffle"},
    {core::Op::kSubgroupShuffleDown, "simd_shuffle_down"},
    {core::Op::kSubgroupShuffleUp, "simd_shuffle_up"},
    {core::Op::kSubgroupShuffleXor, "simd_shuffle_xor"},
    {core::Op::kQuadBroadcast, "quad_shuffle"},
    {core::Op::kIsHelper, "simd_is_helper_thread"},
    {kQuadShuffleXor, "quad_shuffle_xor"},
    {kFmod, "fmod"},
};

inline constexpr text::Spellings kSpellings = text::WithCommonFunctions(kLibrary);

inline constexpr core::Features kPrintedOpcodes = [] {
  using enum core::Op;
  return text::kFamilyOpcodes | kSpellings.Opcodes() | core::Features::DialectOps() |
         core::Features{
             kStorageBarrier,   kTextureBarrier,   kWorkgroupBarrier, kFrexp, kModf, kSpecConstant,
             kTextureNumLayers, kTextureNumLevels, kTextureNumSamples};
}();

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_SPELLINGS_H_
