#include "core/transform/decompose_access.h"

namespace umber::core {

void DecomposeAccess(PassContext& context, std::span<const GlobalId> buffers) {
  context.diagnostics.Error(context.module.globals[buffers[0]].span,
                            "this buffer's layout is not implemented");
}

}  // namespace umber::core
