// Writes the built-in functions that HLSL lacks, or defines differently, in terms of those that it
// has. The longer ones become helper functions.
//
//   %y = SubgroupInclusiveAdd %x   =>   %y = Add (SubgroupExclusiveAdd %x), %x
#ifndef UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
#define UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

core::Replacement PolyfillBuiltin(core::Rewriter& b, const core::Instruction& call);

inline constexpr core::Features kMissingBuiltins = [] {
  using enum core::Op;
  return core::Features{kAcosh,
                        kAsinh,
                        kAtanh,
                        kFrexp,
                        kLdexp,
                        kModf,
                        kQuantizeToF16,
                        kExtractBits,
                        kInsertBits,
                        kFwidthCoarse,
                        kFwidthFine,
                        kSubgroupInclusiveAdd,
                        kSubgroupInclusiveMul} |
         core::Features{kPack2x16Float, kPack2x16Snorm, kPack2x16Unorm, kPack4x8Snorm,
                        kPack4x8Unorm} |
         core::Features{kUnpack2x16Float, kUnpack2x16Snorm, kUnpack2x16Unorm, kUnpack4x8Snorm,
                        kUnpack4x8Unorm} |
         core::Features{kSubgroupShuffleDown, kSubgroupShuffleUp, kSubgroupShuffleXor};
}();

// HLSL has these for some types only.
inline constexpr core::Features kPartialBuiltins = [] {
  using enum core::Op;
  return core::Features{
      kAbs,         kBitcast,     kCountOneBits, kFirstLeadingBit, kFirstTrailingBit,
      kReverseBits, kSubgroupAnd, kSubgroupOr,   kSubgroupXor};
}();

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "BuiltinPolyfills",
    .triggers = kMissingBuiltins | kPartialBuiltins,
    .forbids = {core::Op::kExtractBitsGuarded, core::Op::kInsertBitsGuarded,
                core::Op::kCountLeadingZeros, core::Op::kCountTrailingZeros},
    .removes = kMissingBuiltins,
    .rule = PolyfillBuiltin,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
