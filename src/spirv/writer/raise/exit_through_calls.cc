#include "spirv/writer/raise/exit_through_calls.h"

#include <utility>
#include <vector>

namespace umber::spirv::writer {
namespace {

// By position, at any depth.
std::vector<bool> FindContinuingParts(const core::Body& body) {
  std::vector<bool> inside(body.size());
  std::vector<bool> around_loops;
  bool is_inside = false;
  for (uint32_t i = 0; i < body.size(); ++i) {
    const Op op = body.op(i);
    if (op == Op::kLoop || op == Op::kLoopGuarded) around_loops.push_back(is_inside);
    if (op == Op::kContinuing) is_inside = true;
    if (op == Op::kEndLoop) {
      is_inside = around_loops.back();
      around_loops.pop_back();
    }
    inside[i] = is_inside;
  }
  return inside;
}

void MoveToFunction(Builder& b, const Instruction& exit) {
  core::Function function{.name = b.module().symbols.InternStable("exit")};
  Builder callee(b.module(), function);
  callee.set_location(b.location());
  std::vector<Value> operands(exit.operands.begin(), exit.operands.end());
  std::vector<Value> arguments;
  for (Value& operand : operands) {
    if (!operand.is_local()) continue;
    arguments.push_back(operand);
    operand = callee.Param(b.TypeOf(operand));
  }
  callee.Add(exit.op, core::kVoid, operands);
  if (!IsJump(exit.op)) callee.Return();
  b.Call(b.module().AddFunction(std::move(function)), arguments);
}

}  // namespace

void ExitThroughCalls(core::PassContext& context) {
  const core::Module& module = context.module;
  const core::Features& exits = kExitThroughCalls.triggers;
  Rewriter rewriter(context);
  for (const core::FunctionId id : std::vector(module.live_functions)) {
    const core::Function& function = module.functions[id];
    if (!function.features.Has(Op::kContinuing) || !function.features.Intersects(exits)) continue;
    const std::vector<bool> continuing = FindContinuingParts(function.body);
    rewriter.Rewrite(id, exits, [&](Rewriter& b, const Instruction& exit) {
      if (!continuing[b.old_position()]) return kKeep;
      MoveToFunction(b, exit);
      return kDone;
    });
  }
}

}  // namespace umber::spirv::writer
