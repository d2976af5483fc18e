#include "core/transform/buffer_views.h"

#include <algorithm>
#include <vector>

namespace umber::core {
namespace {

bool IsBufferVariable(const Module& module, GlobalId id) {
  return module.types[Pointee(module.globals[id].type)].kind == TypeKind::kBuffer;
}

}  // namespace

bool HasBufferVariables(const Module& module) {
  return std::ranges::any_of(module.live_globals,
                             [&](GlobalId id) { return IsBufferVariable(module, id); });
}

void LowerBufferViews(PassContext& context) {
  std::vector<GlobalId> buffers;
  for (const GlobalId id : context.module.live_globals) {
    if (IsBufferVariable(context.module, id)) buffers.push_back(id);
  }
  DecomposeAccess(context, buffers);
}

}  // namespace umber::core
