#include "hlsl/writer/raise/fxc_loops.h"

#include <optional>
#include <vector>

#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

using core::Op;

bool TakesGradient(const core::Instruction& instruction, const std::vector<bool>& callees) {
  if (instruction.op == Op::kCall) return callees[Index(instruction.callee())];
  if (instruction.op != Op::kTextureSample) return IsDerivative(instruction.op);
  return !instruction.slot(core::TextureSlot::kLevel) && !instruction.slot(core::TextureSlot::kDdx);
}

}  // namespace

void KeepGradientLoopsForFxc(core::PassContext& context) {
  const core::Module& module = context.module;
  if (!IsForFxc(context.options) || module.entry_points[0].stage != core::Stage::kFragment) return;

  core::Rewriter rewriter(context);
  std::vector<bool> takes_gradient(module.functions.size());
  for (const core::FunctionId id : CalleesFirst(module)) {
    const core::Body& body = module.functions[id].body;
    std::vector<uint32_t> open;
    std::vector<bool> marked;  // By position. Empty if no loop is.
    std::optional<uint32_t> last_gradient;
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (TakesGradient(body[i], takes_gradient)) last_gradient = i;
      if (body.op(i) == Op::kLoop) open.push_back(i);
      if (body.op(i) != Op::kEndLoop) continue;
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
