// Writes the remainder of floats and of signed integers as WGSL defines it. HLSL's `%` is defined
// only where both sides have one sign, and on floats it computes something less exact.
//
//   %r = Rem %a, %b   =>   %r = Sub %a, (Mul %b, (Trunc (Div %a, %b)))
#ifndef UMBER_HLSL_WRITER_RAISE_BINARY_POLYFILLS_H_
#define UMBER_HLSL_WRITER_RAISE_BINARY_POLYFILLS_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

core::Replacement PolyfillBinary(core::Rewriter& b, const core::Instruction& remainder);

inline constexpr core::Pass kBinaryPolyfills = {
    .name = "BinaryPolyfills",
    .triggers = {core::Op::kRem},
    .forbids = {core::Op::kRemGuarded},
    .rule = PolyfillBinary,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_BINARY_POLYFILLS_H_
