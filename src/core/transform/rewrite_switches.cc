#include <algorithm>
#include <functional>
#include <vector>

#include "core/transform/switches.h"

namespace umber::core {
namespace {

// A loop or a switch.
struct Breakable {
  bool is_switch = false;
  bool has_continue = false;  // Of a loop around it.
  uint32_t cases = 0;
  Value flag = {};
};

// One entry for each loop and switch, in order of position.
std::vector<Breakable> Survey(const Body& body) {
  std::vector<Breakable> all;
  std::vector<size_t> open;
  for (uint32_t i = 0; i < body.size(); ++i) {
    const Op op = body.op(i);
    if (op == Op::kLoop || op == Op::kLoopGuarded || op == Op::kSwitch) {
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
  SwitchRewriter(const Body& body, LoneCase lone_case)
      : all_(Survey(body)), lone_case_(lone_case) {}

  bool HasWork() const {
    return std::ranges::any_of(all_, [&](const Breakable& each) {
      return each.is_switch && (each.has_continue || BecomesLoop(each));
    });
  }

  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    switch (instruction.op) {
      case Op::kLoopGuarded:
      case Op::kLoop: open_.push_back(all_[next_++]); return kKeep;
      case Op::kEndLoop: open_.pop_back(); return kKeep;
      case Op::kSwitch: Begin(b, instruction); return kDone;
      case Op::kCase: return BecomesLoop(open_.back()) ? kDone : kKeep;
      case Op::kContinue: Continue(b); return kDone;
      default: End(b); return kDone;
    }
  }

 private:
  bool BecomesLoop(const Breakable& each) const {
    return each.cases == 1 && lone_case_ == LoneCase::kBecomesLoop;
  }

  void Begin(Builder& b, const Instruction& instruction) {
    Breakable& current = open_.emplace_back(all_[next_++]);
    if (current.has_continue) {
      current.flag = b.Name(b.Var(kBool, ConstId::kFalse), "continues");
    }
    if (BecomesLoop(current)) {
      b.Add(Op::kLoop);
    } else {
      b.AddAs(Op::kSwitch, instruction);
    }
  }

  void Continue(Builder& b) const {
    if (open_.back().is_switch) b.Store(open_.back().flag, ConstId::kTrue);
    b.Add(open_.back().is_switch ? Op::kBreak : Op::kContinue);
  }

  void End(Builder& b) {
    const Breakable closed = open_.back();
    open_.pop_back();
    if (BecomesLoop(closed) && !IsJump(b.body().op(b.body().size() - 1))) b.Add(Op::kBreak);
    b.Add(BecomesLoop(closed) ? Op::kEndLoop : Op::kEndSwitch);
    if (!closed.has_continue) return;
    b.If(b.Load(closed.flag));
    Continue(b);
    b.EndIf();
  }

  const std::vector<Breakable> all_;
  const LoneCase lone_case_;
  size_t next_ = 0;
  std::vector<Breakable> open_;
};

}  // namespace

void RewriteSwitches(PassContext& context, LoneCase lone_case) {
  constexpr Features kOps = {Op::kLoop, Op::kLoopGuarded, Op::kEndLoop,  Op::kSwitch,
                             Op::kCase, Op::kContinue,    Op::kEndSwitch};
  Rewriter rewriter(context);
  for (const FunctionId id : context.module.live_functions) {
    const Function& function = context.module.functions[id];
    if (!function.features.Has(Op::kSwitch)) continue;
    SwitchRewriter switches(function.body, lone_case);
    if (!switches.HasWork()) continue;
    rewriter.Rewrite(id, kOps, std::bind_front(&SwitchRewriter::Rewrite, &switches));
  }
}

}  // namespace umber::core
