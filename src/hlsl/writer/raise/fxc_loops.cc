// FxcLoops, which fxc.h describes.
#include <optional>
#include <vector>

#include "core/transform/texture_tools.h"
#include "hlsl/writer/raise/fxc.h"

namespace umber::hlsl::writer {

using core::Op;

void KeepGradientLoops(core::PassContext& context) {
  const core::Module& module = context.module;
  if (module.entry_points[0].stage != core::Stage::kFragment) return;

  core::Rewriter rewriter(context);
  std::vector<bool> takes_gradient(module.functions.size());
  for (const core::FunctionId id : CalleesFirst(module)) {
    const core::Body& body = module.functions[id].body;
    std::vector<uint32_t> open;
    std::vector<bool> marked;  // By position. Empty if no loop is.
    std::optional<uint32_t> last_gradient;
    for (uint32_t i = 0; i < body.size(); ++i) {
      const Op op = body.op(i);
      if (op == Op::kCall ? takes_gradient[Index(body[i].callee())] : TakesDerivatives(body[i]))
        last_gradient = i;
      if (op == Op::kLoop) open.push_back(i);
      if (op != Op::kEndLoop) continue;
      if (last_gradient > open.back()) {
        marked.resize(body.size());
        marked[open.back()] = true;
      }
      open.pop_back();
    }
    takes_gradient[Index(id)] = last_gradient.has_value();
    if (marked.empty()) continue;
    rewriter.Rewrite(id, {Op::kLoop}, [&](core::Rewriter& b, const core::Instruction& loop) {
      if (!marked[b.old_position()]) return core::kKeep;
      b.Add(Op::kLoop, core::kVoid, {}, loop.flags | core::kPreferBranch);
      return core::kDone;
    });
  }
}

}  // namespace umber::hlsl::writer
