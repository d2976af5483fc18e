#include "hlsl/writer/raise/buffer_views.h"

#include <vector>

namespace umber::hlsl {

void LowerBufferViews(core::PassContext& context) {
  const core::Module& module = context.module;
  std::vector<core::GlobalId> buffers;
  for (const core::GlobalId id : module.live_globals) {
    const core::TypeId contents = Pointee(module.globals[id].type);
    if (module.types[contents].kind == core::TypeKind::kBuffer) buffers.push_back(id);
  }
  if (!buffers.empty()) DecomposeAccess(context, buffers);
}

}  // namespace umber::hlsl
