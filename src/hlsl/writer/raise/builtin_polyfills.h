// Writes the built-in functions that need HLSL's own operations, or that HLSL has for only some
// types. The core's polyfills do the others.
//
//   %y = QuantizeToF16 %x   =>   %y = F16ToF32 (And (F32ToF16 %x), 0xffffu)
#ifndef UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
#define UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

core::Replacement PolyfillBuiltin(core::Rewriter& b, const core::Instruction& call);

inline constexpr core::Features kMissingBuiltins = [] {
  using enum core::Op;
  return core::Features{kQuantizeToF16,       kPack2x16Float,     kUnpack2x16Float,
                        kSubgroupShuffleDown, kSubgroupShuffleUp, kSubgroupShuffleXor};
}();

// HLSL has these for some types only.
inline constexpr core::Features kPartialBuiltins = [] {
  using enum core::Op;
  return core::Features{kBitcast,          kDot,         kCountOneBits, kFirstLeadingBit,
                        kFirstTrailingBit, kReverseBits, kSubgroupAnd,  kSubgroupOr,
                        kSubgroupXor};
}();

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "BuiltinPolyfills",
    .triggers = kMissingBuiltins | kPartialBuiltins,
    .forbids = {core::Op::kCountLeadingZeros, core::Op::kCountTrailingZeros},
    .removes = kMissingBuiltins,
    .rule = PolyfillBuiltin,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
