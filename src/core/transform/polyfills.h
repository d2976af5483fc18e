// Writes built-in functions in terms of simpler operations. Each target lists those that it lacks.
//
//                                    %top = FirstLeadingBit %x
//   %n = CountLeadingZeros %x   =>   %n = Sub 31u, %top
#ifndef UMBER_CORE_TRANSFORM_POLYFILLS_H_
#define UMBER_CORE_TRANSFORM_POLYFILLS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

Replacement Polyfill(Rewriter& b, const Instruction& instruction);

// What Polyfill can replace. Its output has none of these, except for a CopyLogical of a matrix.
inline constexpr Features kPolyfillable = {Op::kInsert,
                                           Op::kShuffle,
                                           Op::kCopyLogical,
                                           Op::kMatrixAdd,
                                           Op::kMatrixSub,
                                           Op::kMatrixConvert,
                                           Op::kSmoothstep,
                                           Op::kCountLeadingZeros,
                                           Op::kCountTrailingZeros,
                                           Op::kDot4I8Packed,
                                           Op::kDot4U8Packed,
                                           Op::kPack4xI8,
                                           Op::kPack4xI8Clamp,
                                           Op::kPack4xU8,
                                           Op::kPack4xU8Clamp,
                                           Op::kUnpack4xI8,
                                           Op::kUnpack4xU8,
                                           Op::kTextureSampleClampToEdge,
                                           Op::kTextureSamplePosition,
                                           Op::kWorkgroupUniformLoad};

// The pass for a target that lacks `ops`. Any that is not polyfillable stays for the pipeline's
// order check to find.
constexpr Pass Polyfills(const Features& ops) {
  return {.name = "Polyfills",
          .triggers = ops & kPolyfillable,
          .removes = (ops & kPolyfillable) - Features{Op::kCopyLogical},
          .adds = {Trait::kCompositeIndex, Op::kTextureDimensions, Op::kTextureNumSamples,
                   Op::kAtomicLoad},
          .rule = Polyfill};
}

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_POLYFILLS_H_
