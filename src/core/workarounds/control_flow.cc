#include <functional>
#include <vector>

#include "core/analysis/structure.h"
#include "core/pass/rewriter.h"
#include "core/transform/switches.h"
#include "core/workarounds/passes.h"

namespace umber::core {
namespace {

void BreakUnlessJumped(Builder& b) {
  if (!IsJump(b.body().op(b.body().size() - 1))) b.Add(Op::kBreak);
}

Value EqualsAny(Builder& b, Value selector, std::span<const Value> values) {
  Value any = ConstId::kFalse;
  for (const Value value : values) {
    const Value equal = b.Binary(Op::kEqual, selector, value);
    any = any.is_constant() ? equal : b.Binary(Op::kOr, any, equal);
  }
  return any;
}

class SwitchUnroller {
 public:
  explicit SwitchUnroller(const Body& body) : body_(body), structure_(body) {}

  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    if (instruction.op == Op::kSwitch) {
      open_.push_back({b.old_position(), instruction.operand()});
      b.Add(Op::kLoop);
      return kDone;
    }
    const OpenSwitch current = open_.back();
    if (b.old_position() != current.position + 1) {
      BreakUnlessJumped(b);
      b.EndIf();
    }
    if (instruction.op == Op::kEndSwitch) {
      open_.pop_back();
      b.Add(Op::kBreak);
      b.Add(Op::kEndLoop);
    } else if (instruction.Has(kDefaultCase)) {
      b.If(b.Unary(Op::kNot, EqualsAny(b, current.selector, OtherValues(current.position))));
    } else {
      b.If(EqualsAny(b, current.selector, instruction.operands));
    }
    return kDone;
  }

 private:
  struct OpenSwitch {
    uint32_t position;
    Value selector;
  };

  // Those of each case but the default.
  std::vector<Value> OtherValues(uint32_t at) const {
    std::vector<Value> values;
    while (body_.op(at = structure_.Next(at)) == Op::kCase) {
      const Instruction label = body_[at];
      if (!label.Has(kDefaultCase))
        values.insert(values.end(), label.operands.begin(), label.operands.end());
    }
    return values;
  }

  const Body& body_;
  const Structure structure_;
  std::vector<OpenSwitch> open_;
};

class ReturnMerger {
 public:
  static constexpr Features kOps = {Op::kReturn,  Op::kUnreachable, Op::kKill,
                                    Op::kLoop,    Op::kLoopGuarded, Op::kSwitch,
                                    Op::kEndLoop, Op::kEndSwitch};

  void Begin(Rewriter& b) {
    const TypeId type = b.old_function().return_type;
    if (type != kVoid) result_ = b.Name(b.Var(type, b.Zero(type)), "result");
    returned_ = b.Name(b.Var(kBool, ConstId::kFalse), "returned");
    b.Add(Op::kLoop);
  }

  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    if (Is(instruction.op, ops::kOpens)) {
      has_return_.push_back(false);
      return kKeep;
    }
    if (Is(instruction.op, ops::kCloses)) return Close(b, instruction);
    if (instruction.op == Op::kKill) {
      b.AddAs(Op::kKill, instruction);
    } else {
      if (const Value value = instruction.optional_value()) b.Store(result_, value);
      if (!has_return_.empty()) b.Store(returned_, ConstId::kTrue);
      Leave(b);
    }
    if (b.old_position() + 1 == b.old_function().body.size()) {
      b.Add(Op::kEndLoop);
      b.Return(result_ ? b.Load(result_) : Value());
    }
    return kDone;
  }

 private:
  void Leave(Builder& b) {
    if (!has_return_.empty()) has_return_.back() = true;
    b.Add(Op::kBreak);
  }

  Replacement Close(Builder& b, const Instruction& end) {
    const bool has_return = has_return_.back();
    has_return_.pop_back();
    if (!has_return) return kKeep;
    b.AddAs(end.op, end);
    b.If(b.Load(returned_));
    Leave(b);
    b.EndIf();
    return kDone;
  }

  Value result_;
  Value returned_;
  std::vector<bool> has_return_;  // For each loop and switch that is open.
};

bool ReturnsEarly(const Body& body) {
  for (uint32_t i = 0; i + 1 < body.size(); ++i) {
    if (body.op(i) == Op::kReturn) return true;
  }
  return false;
}

}  // namespace

void WriteSwitchesAsIfs(PassContext& context) {
  RewriteSwitches(context, LoneCase::kStays);
  Rewriter rewriter(context);
  for (const FunctionId id : context.module.live_functions) {
    const Function& function = context.module.functions[id];
    if (!function.features.Has(Op::kSwitch)) continue;
    SwitchUnroller unroller(function.body);
    rewriter.Rewrite(id, {Op::kSwitch, Op::kCase, Op::kEndSwitch},
                     std::bind_front(&SwitchUnroller::Rewrite, &unroller));
  }
}

void MergeReturns(PassContext& context) {
  Module& module = context.module;
  Rewriter rewriter(context);
  for (const FunctionId id : module.live_functions) {
    if (!ReturnsEarly(module.functions[id].body)) continue;
    ReturnMerger merger;
    rewriter.Rewrite(id, ReturnMerger::kOps, std::bind_front(&ReturnMerger::Rewrite, &merger),
                     std::bind_front(&ReturnMerger::Begin, &merger));
  }
}

}  // namespace umber::core
