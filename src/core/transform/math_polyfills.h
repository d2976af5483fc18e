// Writes mathematical functions in terms of simpler operations, for a target that lacks them or
// defines them differently. SPIR-V has them all. The longer ones become helper functions.
//
//   %y = SubgroupInclusiveAdd %x   =>   %y = Add (SubgroupExclusiveAdd %x), %x
//   %r = Rem %a, %b                =>   %r = Sub %a, (Mul %b, (Trunc (Div %a, %b)))
#ifndef UMBER_CORE_TRANSFORM_MATH_POLYFILLS_H_
#define UMBER_CORE_TRANSFORM_MATH_POLYFILLS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

Replacement PolyfillMath(Rewriter& b, const Instruction& call);

// These stay where the target's own operation will do: for an Abs of floats, for a Rem of unsigned
// integers, and with kNativeArithmetic.
inline constexpr Features kPartlyPolyfillableMath = {Op::kAbs, Op::kRem};

inline constexpr Features kPolyfillableMath =
    kPartlyPolyfillableMath | Features{Op::kAcosh,
                                       Op::kAsinh,
                                       Op::kAtanh,
                                       Op::kFrexp,
                                       Op::kLdexp,
                                       Op::kModf,
                                       Op::kExtractBits,
                                       Op::kInsertBits,
                                       Op::kPack2x16Snorm,
                                       Op::kPack4x8Snorm,
                                       Op::kPack2x16Unorm,
                                       Op::kPack4x8Unorm,
                                       Op::kUnpack2x16Snorm,
                                       Op::kUnpack4x8Snorm,
                                       Op::kUnpack2x16Unorm,
                                       Op::kUnpack4x8Unorm,
                                       Op::kFwidthCoarse,
                                       Op::kFwidthFine,
                                       Op::kSubgroupInclusiveAdd,
                                       Op::kSubgroupInclusiveMul};

// The pass for a target that lacks `opcodes`.
constexpr Pass MathPolyfills(const Features& opcodes) {
  return {.name = "MathPolyfills",
          .triggers = opcodes & kPolyfillableMath,
          .forbids = {Op::kRemGuarded, Op::kExtractBitsGuarded, Op::kInsertBitsGuarded},
          .removes = (opcodes & kPolyfillableMath) - kPartlyPolyfillableMath,
          .rule = PolyfillMath};
}

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_MATH_POLYFILLS_H_
