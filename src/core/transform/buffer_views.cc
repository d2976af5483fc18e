#include "core/transform/buffer_views.h"

#include <vector>

#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

std::vector<GlobalId> FindBufferVariables(const Module& module) {
  return FindGlobals(module, [&](const Global& global) {
    return module.types[Pointee(global.type)].kind == TypeKind::kBuffer;
  });
}

}  // namespace

bool HasBufferVariables(const Module& module) { return !FindBufferVariables(module).empty(); }

void LowerBufferViews(PassContext& context) {
  DecomposeAccess(context, FindBufferVariables(context.module));
}

}  // namespace umber::core
