// In Direct3D, a read outside a texture or a buffer gives zero and a write does nothing, and
// shaders rely on that. WebGPU may use any element in its place, so this adds the tests.
//
//   Store (Access @b, %i), %v   =>   If (Less %i, (ArrayLength @b)); Store ...; EndIf
#ifndef UMBER_WGSL_WRITER_RAISE_ZERO_OUT_OF_RANGE_H_
#define UMBER_WGSL_WRITER_RAISE_ZERO_OUT_OF_RANGE_H_

#include "core/pass/pipeline.h"
#include "wgsl/writer/raise/resources.h"

namespace umber::wgsl::writer {

void ZeroOutOfRange(core::PassContext& context);

inline constexpr core::Pass kZeroOutOfRange = {
    .name = "ZeroOutOfRange",
    .adds = {core::Trait::kIndirectHandle},
    .run = ZeroOutOfRange,
    .is_needed = BreaksWebGpuRules,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_ZERO_OUT_OF_RANGE_H_
