// FxcLoops, which fxc.h describes.
#include <optional>
#include <vector>

#include "core/transform/texture_tools.h"
#include "hlsl/writer/raise/fxc.h"

namespace umber::hlsl::writer {

void KeepGradientLoops(core::PassContext& context) {
  core::Module& module = context.module;
  if (module.entry_points[0].stage != core::Stage::kFragment) return;

  std::vector<bool> takes_gradient(module.functions.size());
  for (const core::FunctionId id : CalleesFirst(module)) {
    const core::Body& body = module.functions[id].body;
    std::vector<uint32_t> open;
    std::optional<uint32_t> last_gradient;
    for (uint32_t i = 0; i < body.size(); ++i) {
      const Op op = body.op(i);
      if (op == Op::kCall ? takes_gradient[Index(body[i].callee())] : TakesDerivatives(body[i]))
        last_gradient = i;
      if (op == Op::kLoop) open.push_back(i);
      if (op != Op::kEndLoop) continue;
      if (last_gradient > open.back()) {
        Builder(module, module.functions.Edit(id)).AddFlags(open.back(), core::kPreferBranch);
      }
      open.pop_back();
    }
    takes_gradient[Index(id)] = last_gradient.has_value();
  }
}

}  // namespace umber::hlsl::writer
