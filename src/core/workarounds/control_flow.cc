#include "core/workarounds/control_flow.h"

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/pass/rewriter.h"
#include "core/transform/rewrite_switches.h"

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
  explicit SwitchUnroller(const Body& body) {
    std::vector<uint32_t> open;
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (body.op(i) == Op::kSwitch) open.push_back(i);
      if (body.op(i) == Op::kEndSwitch) open.pop_back();
      if (body.op(i) != Op::kCase || body[i].Has(kDefaultCase)) continue;
      std::vector<Value>& values = not_default_[open.back()];
      values.insert(values.end(), body[i].operands.begin(), body[i].operands.end());
    }
  }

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
      b.If(b.Unary(Op::kNot, EqualsAny(b, current.selector, not_default_[current.position])));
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

  absl::flat_hash_map<uint32_t, std::vector<Value>> not_default_;  // By the switch's position.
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
    rewriter.Rewrite(
        id, {Op::kSwitch, Op::kCase, Op::kEndSwitch},
        [&](Rewriter& b, const Instruction& marker) { return unroller.Rewrite(b, marker); });
  }
}

void MergeReturns(PassContext& context) {
  Module& module = context.module;
  Rewriter rewriter(context);
  for (const FunctionId id : module.live_functions) {
    if (!ReturnsEarly(module.functions[id].body)) continue;
    ReturnMerger merger;
    module.functions.Replace(id, rewriter.Copy(
                                     module.functions[id], ReturnMerger::kOps,
                                     [&](Rewriter& b, const Instruction& instruction) {
                                       return merger.Rewrite(b, instruction);
                                     },
                                     [&](Rewriter& b) { merger.Begin(b); }));
  }
}

}  // namespace umber::core
