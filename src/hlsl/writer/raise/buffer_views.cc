#include "hlsl/writer/raise/buffer_views.h"

#include <algorithm>
#include <vector>

namespace umber::hlsl::writer {
namespace {

bool IsBufferVariable(const core::Module& module, core::GlobalId id) {
  return module.types[Pointee(module.globals[id].type)].kind == core::TypeKind::kBuffer;
}

}  // namespace

bool HasBufferVariables(const core::Module& module) {
  return std::ranges::any_of(module.live_globals,
                             [&](core::GlobalId id) { return IsBufferVariable(module, id); });
}

void LowerBufferViews(core::PassContext& context) {
  std::vector<core::GlobalId> buffers;
  for (const core::GlobalId id : context.module.live_globals) {
    if (IsBufferVariable(context.module, id)) buffers.push_back(id);
  }
  DecomposeAccess(context, buffers);
}

}  // namespace umber::hlsl::writer
