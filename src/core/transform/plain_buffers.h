// Turns each buffer handle into a variable of its contents, for a target whose buffers are not
// values. A counter becomes a buffer of its own. Arrays of buffers stay as they are.
//
//   %h = Load @lights
//   %p = Access (BufferContents %h), %i   =>   %p = Access @lights, %i
#ifndef UMBER_CORE_TRANSFORM_PLAIN_BUFFERS_H_
#define UMBER_CORE_TRANSFORM_PLAIN_BUFFERS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

// Each counter must have its binding.
void MakeBuffersPlain(PassContext& context);

inline constexpr Pass kPlainBuffers = {
    .name = "PlainBuffers",
    .forbids = {Trait::kIndirectHandle},
    .run = MakeBuffersPlain,
    .is_needed = [](const Module& module) { return module.resources_are_values; },
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_PLAIN_BUFFERS_H_
