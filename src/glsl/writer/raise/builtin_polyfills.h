// The passes for the built-in functions that GLSL does not have as the IR has them.
#ifndef UMBER_GLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
#define UMBER_GLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_

#include "core/pass/pipeline.h"
#include "glsl/writer/dialect.h"

namespace umber::glsl::writer {

// Writes the built-in functions that GLSL lacks, or has for only some operands. The core's
// polyfills do the others.
//
//   %y = Dot %integers, %others   =>   %y = Call @integer_dot, %integers, %others
Replacement PolyfillBuiltin(Rewriter& b, const Instruction& call);

inline constexpr core::Features kMissingBuiltins = {Op::kQuantizeToF16, Op::kMinNumber,
                                                    Op::kMaxNumber};

inline constexpr core::Features kPartialBuiltins = [] {
  using enum Op;
  return core::Features{kAbs,       kRem,       kDot,           kSign,        kSmoothstep,
                        kMatrixAdd, kMatrixSub, kMatrixConvert, kCopyLogical, kTextureSample};
}();

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "GlslBuiltinPolyfills",
    .triggers = kMissingBuiltins | kPartialBuiltins,
    .forbids = {Op::kRemGuarded},
    .removes = kMissingBuiltins,
    .rule = PolyfillBuiltin,
};

// Writes the atomic operations that GLSL lacks in terms of those that it has, whose operands must
// have the type of the memory.
//
//   %x = AtomicLoad %p      =>   %x = AtomicOr %p, 0u
//   %x = AtomicSub %p, %n   =>   %x = AtomicAdd %p, (Sub 0u, %n)
Replacement LowerAtomic(Rewriter& b, const Instruction& atomic);

inline constexpr core::Pass kAtomics = {
    .name = "GlslAtomics",
    .triggers = core::Features::With(core::ops::kAtomic),
    .forbids = {Op::kDiscard},
    .removes = {Op::kAtomicLoad, Op::kAtomicStore, Op::kAtomicSub, Op::kAtomicCompareExchange},
    .rule = LowerAtomic,
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
