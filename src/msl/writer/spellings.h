// The library function for each opcode that has one, and all that the printer accepts.
#ifndef UMBER_MSL_WRITER_SPELLINGS_H_
#define UMBER_MSL_WRITER_SPELLINGS_H_

#include "msl/writer/dialect.h"
#include "text/c_family.h"

namespace umber::msl::writer {

inline constexpr text::Spelling kLibrary[] = {
    {Op::kMatrixMul, " * ", text::Precedence::kMultiplicative},
    {Op::kAcosh, "acosh"},
    {Op::kAsinh, "asinh"},
    {Op::kAtanh, "atanh"},
    {Op::kLdexp, "ldexp"},
    {Op::kMaxNumber, "fmax"},
    {Op::kMinNumber, "fmin"},
    {Op::kRound, "rint"},
    {Op::kSaturate, "saturate"},
    {Op::kSign, "sign"},
    {Op::kTanh, "precise::tanh"},  // The fast one gives NaN for large numbers.
    {Op::kCountLeadingZeros, "clz"},
    {Op::kCountOneBits, "popcount"},
    {Op::kCountTrailingZeros, "ctz"},
    {Op::kReverseBits, "reverse_bits"},
    {Op::kExtractBits, "extract_bits"},
    {Op::kInsertBits, "insert_bits"},
    {Op::kPack2x16Snorm, "pack_float_to_snorm2x16"},
    {Op::kPack2x16Unorm, "pack_float_to_unorm2x16"},
    {Op::kPack4x8Snorm, "pack_float_to_snorm4x8"},
    {Op::kPack4x8Unorm, "pack_float_to_unorm4x8"},
    {Op::kUnpack2x16Snorm, "unpack_snorm2x16_to_float"},
    {Op::kUnpack2x16Unorm, "unpack_unorm2x16_to_float"},
    {Op::kUnpack4x8Snorm, "unpack_snorm4x8_to_float"},
    {Op::kUnpack4x8Unorm, "unpack_unorm4x8_to_float"},
    {Op::kAtomicLoad, "atomic_load_explicit"},
    {Op::kAtomicStore, "atomic_store_explicit"},
    {Op::kAtomicAdd, "atomic_fetch_add_explicit"},
    {Op::kAtomicSub, "atomic_fetch_sub_explicit"},
    {Op::kAtomicMax, "atomic_fetch_max_explicit"},
    {Op::kAtomicMin, "atomic_fetch_min_explicit"},
    {Op::kAtomicAnd, "atomic_fetch_and_explicit"},
    {Op::kAtomicOr, "atomic_fetch_or_explicit"},
    {Op::kAtomicXor, "atomic_fetch_xor_explicit"},
    {Op::kAtomicExchange, "atomic_exchange_explicit"},
    {Op::kDpdx, "dfdx"},
    {Op::kDpdxCoarse, "dfdx"},
    {Op::kDpdxFine, "dfdx"},
    {Op::kDpdy, "dfdy"},
    {Op::kDpdyCoarse, "dfdy"},
    {Op::kDpdyFine, "dfdy"},
    {Op::kFwidthCoarse, "fwidth"},
    {Op::kSubgroupAdd, "simd_sum"},
    {Op::kSubgroupAll, "simd_all"},
    {Op::kSubgroupAnd, "simd_and"},
    {Op::kSubgroupAny, "simd_any"},
    {Op::kSubgroupBroadcast, "simd_broadcast"},
    {Op::kSubgroupBroadcastFirst, "simd_broadcast_first"},
    {Op::kSubgroupMax, "simd_max"},
    {Op::kSubgroupMin, "simd_min"},
    {Op::kSubgroupMul, "simd_product"},
    {Op::kSubgroupOr, "simd_or"},
    {Op::kSubgroupXor, "simd_xor"},
    {Op::kSubgroupElect, "simd_is_first"},
    {Op::kSubgroupExclusiveAdd, "simd_prefix_exclusive_sum"},
    {Op::kSubgroupExclusiveMul, "simd_prefix_exclusive_product"},
    {Op::kSubgroupInclusiveAdd, "simd_prefix_inclusive_sum"},
    {Op::kSubgroupInclusiveMul, "simd_prefix_inclusive_product"},
    {Op::kSubgroupShuffle, "simd_shuffle"},
    {Op::kSubgroupShuffleDown, "simd_shuffle_down"},
    {Op::kSubgroupShuffleUp, "simd_shuffle_up"},
    {Op::kSubgroupShuffleXor, "simd_shuffle_xor"},
    {Op::kQuadBroadcast, "quad_shuffle"},
    {Op::kIsHelper, "simd_is_helper_thread"},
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
