// Polyfills the operations that SPIR-V has only on some devices, or only for some operands.
//
//                                    %t = Saturate (%x - %a) / (%b - %a)
//   %y = Smoothstep %a, %b, %x  =>   %y = Smoothstep 0f, 1f, %t
#ifndef UMBER_SPIRV_WRITER_RAISE_CONDITIONAL_POLYFILLS_H_
#define UMBER_SPIRV_WRITER_RAISE_CONDITIONAL_POLYFILLS_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

core::Replacement PolyfillIfLacking(core::Rewriter& b, const core::Instruction& instruction);

inline constexpr core::Pass kConditionalPolyfills = {
    .name = "ConditionalPolyfills",
    .triggers = {core::Op::kDot4I8Packed, core::Op::kDot4U8Packed, core::Op::kSmoothstep,
                 core::Op::kCopyLogical},
    .rule = PolyfillIfLacking,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_CONDITIONAL_POLYFILLS_H_
