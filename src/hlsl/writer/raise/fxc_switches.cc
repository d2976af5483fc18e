#include "hlsl/writer/raise/fxc_switches.h"

#include <vector>

#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

using core::Op;
using core::Value;

// A loop or a switch.
struct Breakable {
  bool is_switch = false;
  bool has_continue = false;  // Of a loop around it.
  uint32_t cases = 0;
  Value flag = {};
};

// One entry for each loop and switch, in order of position.
std::vector<Breakable> Survey(const core::Body& body) {
  std::vector<Breakable> all;
  std::vector<size_t> open;
  for (uint32_t i = 0; i < body.size(); ++i) {
    const Op op = body.op(i);
    if (op == Op::kLoop || op == Op::kSwitch) {
      open.push_back(all.size());
      all.push_back({.is_switch = op == Op::kSwitch});
    } else if (op == Op::kCase) {
      ++all[open.back()].cases;
    } else if (op == Op::kContinue) {
      all[open.back()].has_continue = true;
    } else if (op == Op::kEndLoop || op == Op::kEndSwitch) {
      const Breakable& closed = all[open.back()];
      open.pop_back();
      if (closed.is_switch && closed.has_continue) all[open.back()].has_continue = true;
    }
  }
  return all;
}

class SwitchRewriter {
 public:
  explicit SwitchRewriter(const core::Body& body) : all_(Survey(body)) {}

  core::Replacement Rewrite(core::Rewriter& b, const core::Instruction& instruction) {
    switch (instruction.op) {
      case Op::kLoop: open_.push_back(all_[next_++]); return core::kKeep;
      case Op::kEndLoop: open_.pop_back(); return core::kKeep;
      case Op::kSwitch: Begin(b, instruction); return core::kDone;
      case Op::kCase: return open_.back().cases == 1 ? core::kDone : core::kKeep;
      case Op::kContinue: Continue(b); return core::kDone;
      default: End(b); return core::kDone;
    }
  }

 private:
  void Begin(core::Builder& b, const core::Instruction& instruction) {
    Breakable& current = open_.emplace_back(all_[next_++]);
    if (current.has_continue) {
      current.flag = b.Name(b.Var(core::kBool, core::ConstId::kFalse), "continues");
    }
    if (current.cases == 1) {
      b.Add(Op::kLoop);
    } else {
      b.AddAs(Op::kSwitch, instruction);
    }
  }

  void Continue(core::Builder& b) const {
    if (open_.back().is_switch) b.Store(open_.back().flag, core::ConstId::kTrue);
    b.Add(open_.back().is_switch ? Op::kBreak : Op::kContinue);
  }

  void End(core::Builder& b) {
    const Breakable closed = open_.back();
    open_.pop_back();
    if (closed.cases == 1 && !IsJump(b.body().op(b.body().size() - 1))) b.Add(Op::kBreak);
    b.Add(closed.cases == 1 ? Op::kEndLoop : Op::kEndSwitch);
    if (!closed.has_continue) return;
    b.If(b.Load(closed.flag));
    Continue(b);
    b.EndIf();
  }

  const std::vector<Breakable> all_;
  size_t next_ = 0;
  std::vector<Breakable> open_;
};

}  // namespace

void RewriteSwitchesForFxc(core::PassContext& context) {
  if (!IsForFxc(context.options)) return;
  constexpr core::Features kOps = {Op::kLoop, Op::kEndLoop,  Op::kSwitch,
                                   Op::kCase, Op::kContinue, Op::kEndSwitch};
  core::Rewriter rewriter(context);
  for (const core::FunctionId id : context.module.live_functions) {
    const core::Function& function = context.module.functions[id];
    if (!function.features.Has(Op::kSwitch)) continue;
    SwitchRewriter switches(function.body);
    rewriter.Rewrite(id, kOps, [&](core::Rewriter& b, const core::Instruction& instruction) {
      return switches.Rewrite(b, instruction);
    });
  }
}

}  // namespace umber::hlsl::writer
