// Writes the built-in functions that GLSL lacks, or has for only some operands. The core's
// polyfills do the others.
//
//   %y = Dot %integers, %others   =>   %y = Call @integer_dot, %integers, %others
#ifndef UMBER_GLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
#define UMBER_GLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_

#include "core/pass/pipeline.h"

namespace umber::glsl::writer {

core::Replacement PolyfillBuiltin(core::Rewriter& b, const core::Instruction& call);

inline constexpr core::Features kMissingBuiltins = {core::Op::kQuantizeToF16, core::Op::kMinNumber,
                                                    core::Op::kMaxNumber};

inline constexpr core::Features kPartialBuiltins = [] {
  using enum core::Op;
  return core::Features{kAbs,       kRem,       kDot,           kSign,        kSmoothstep,
                        kMatrixAdd, kMatrixSub, kMatrixConvert, kCopyLogical, kTextureSample};
}();

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "GlslBuiltinPolyfills",
    .triggers = kMissingBuiltins | kPartialBuiltins,
    .forbids = {core::Op::kRemGuarded},
    .removes = kMissingBuiltins,
    .rule = PolyfillBuiltin,
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
