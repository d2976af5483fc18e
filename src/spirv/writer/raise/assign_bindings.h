// Direct3D lets a source leave a register open, and keeps a buffer's counter in its view. Vulkan
// needs a binding for both, so each gets the lowest that is free in its set.
#ifndef UMBER_SPIRV_WRITER_RAISE_ASSIGN_BINDINGS_H_
#define UMBER_SPIRV_WRITER_RAISE_ASSIGN_BINDINGS_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void AssignBindings(core::PassContext& context);

inline constexpr core::Pass kAssignBindings = {.name = "AssignBindings", .run = AssignBindings};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_ASSIGN_BINDINGS_H_
