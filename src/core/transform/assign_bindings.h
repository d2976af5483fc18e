// Direct3D lets a source leave a register open, and keeps a buffer's counter in its view. Vulkan
// needs a binding for both, so each gets the lowest that is free in its set.
#ifndef UMBER_CORE_TRANSFORM_ASSIGN_BINDINGS_H_
#define UMBER_CORE_TRANSFORM_ASSIGN_BINDINGS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

void AssignBindings(PassContext& context);

inline constexpr Pass kAssignBindings = {.name = "AssignBindings", .run = AssignBindings};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_ASSIGN_BINDINGS_H_
