#include <algorithm>
#include <vector>

#include "wgsl/writer/raise/control_flow.h"

namespace umber::wgsl::writer {
namespace {

// How a statement may end, as WGSL's specification has it.
enum Behavior : uint8_t { kNext = 1, kBreak = 2, kContinue = 4, kReturn = 8 };

struct Flow {
  std::vector<uint32_t> endless_loops;  // Their positions, in order.
  bool reaches_end = false;
};

Flow FollowFlow(const core::Body& body) {
  struct Construct {
    uint32_t opener;
    uint8_t outer;      // Of the block around it, so far.
    uint8_t parts = 0;  // Of its finished parts.
  };
  Flow flow;
  std::vector<Construct> open;
  uint8_t block = kNext;
  const auto follow = [&](uint8_t statement) {
    if ((block & kNext) != 0) block = (block & ~kNext) | statement;
  };
  for (uint32_t i = 0; i < body.size(); ++i) {
    const Op op = body.op(i);
    if (Is(op, core::ops::kOpens)) {
      // An `if` that has no `else` goes on.
      open.push_back({i, block, op == Op::kIf ? uint8_t{kNext} : uint8_t{0}});
      block = op == Op::kSwitch ? 0 : kNext;
    } else if (Is(op, core::ops::kDivides)) {
      const bool is_dead = op == Op::kContinuing && (block & (kNext | kContinue)) == 0;
      open.back().parts = (op == Op::kElse ? 0 : open.back().parts) | block;
      block = is_dead ? 0 : kNext;
    } else if (Is(op, core::ops::kCloses)) {
      uint8_t inner = open.back().parts | block;
      if (op == Op::kEndLoop) {
        if ((inner & (kBreak | kReturn)) == 0) {
          flow.endless_loops.push_back(open.back().opener);
          inner |= kBreak;
        }
        inner &= kBreak | kReturn;
      }
      if (op != Op::kEndIf && (inner & kBreak) != 0) inner = (inner & ~kBreak) | kNext;
      block = open.back().outer;
      open.pop_back();
      follow(inner);
    } else if (op == Op::kWhile || op == Op::kBreakIf) {
      follow(kBreak | kNext);
    } else if (op == Op::kBreak || op == Op::kContinue || op == Op::kReturn) {
      follow(op == Op::kBreak ? kBreak : op == Op::kContinue ? kContinue : kReturn);
    }
  }
  std::ranges::sort(flow.endless_loops);
  flow.reaches_end = (block & kNext) != 0;
  return flow;
}

}  // namespace

void CloseFlow(core::PassContext& context) {
  constexpr core::Features kOps = {Op::kLoop, Op::kLoopGuarded, Op::kUnreachable};
  Rewriter rewriter(context);
  for (const core::FunctionId id : context.module.live_functions) {
    const core::Function& function = context.module.functions[id];
    if (!function.features.Intersects(kOps)) continue;
    const Flow flow = FollowFlow(function.body);
    const bool lacks_value = flow.reaches_end && function.return_type != core::kVoid;
    if (!lacks_value && flow.endless_loops.empty()) continue;
    rewriter.Rewrite(id, kOps, [&](Rewriter& b, const Instruction& instruction) {
      if (lacks_value && b.old_position() + 1 == function.body.size()) {
        b.Return(b.Zero(function.return_type));
        return core::kDone;
      }
      if (!std::ranges::binary_search(flow.endless_loops, b.old_position())) return core::kKeep;
      b.AddAs(instruction.op, instruction);
      b.Add(Op::kWhile, core::kVoid, {core::ConstId::kTrue});
      return core::kDone;
    });
  }
}

}  // namespace umber::wgsl::writer
