#include "core/analysis/loops.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/container/inlined_vector.h"

namespace umber::core {
namespace {

// The comparison that holds for (b, a) when `op` holds for (a, b).
Op Mirrored(Op op) {
  switch (op) {
    case Op::kLess: return Op::kGreater;
    case Op::kLessEqual: return Op::kGreaterEqual;
    case Op::kGreater: return Op::kLess;
    case Op::kGreaterEqual: return Op::kLessEqual;
    default: return op;
  }
}

// The comparison of integers that holds when `op` does not.
Op Negated(Op op) {
  switch (op) {
    case Op::kLess: return Op::kGreaterEqual;
    case Op::kLessEqual: return Op::kGreater;
    case Op::kGreater: return Op::kLessEqual;
    case Op::kGreaterEqual: return Op::kLess;
    default: return op == Op::kEqual ? Op::kNotEqual : Op::kEqual;
  }
}

bool IsVariable(const Body& body, Value value) {
  return value.is_local() && body.op(value.local()) == Op::kVar;
}

}  // namespace

class Loops::Analysis {
 public:
  Analysis(const Module& module, const Body& body, Facts* facts)
      : module_(module), body_(body), facts_(facts) {}

  void Run() {
    for (uint32_t position = 0, end = body_.size(); position < end; ++position) {
      if (body_.op(position) <= Op::kVar) Visit(position);
    }
  }

 private:
  struct OpenLoop {
    uint32_t start;      // Its position.
    uint32_t depth = 0;  // Of the `if`s and switches that are open in it.
    Value test = {};     // The first condition that every iteration tests.
    uint32_t tested_at = 0;
    bool leaves_if_true = false;
    bool may_skip = false;  // A Continue may have jumped over this place.
  };

  void Visit(uint32_t position) {
    const Instruction instruction = body_[position];
    if (instruction.op == Op::kStore) {
      NoteWrite(instruction.pointer(), position);
    } else if (instruction.op == Op::kVar) {
      facts_[position].variable = {};
    } else if (instruction.op == Op::kCall) {
      for (const Value argument : instruction.call_arguments()) NoteWrite(argument, position);
    } else if (instruction.op == Op::kLoop || instruction.op == Op::kLoopGuarded) {
      open_.push_back({position});
    } else if (!open_.empty()) {
      VisitInLoop(open_.back(), instruction, position);
    }
  }

  void VisitInLoop(OpenLoop& loop, const Instruction& instruction, uint32_t position) {
    const auto note_test = [&](bool leaves_if_true) {
      if (loop.test || loop.depth != 0 || loop.may_skip) return;
      loop.test = instruction.condition();
      loop.tested_at = position;
      loop.leaves_if_true = leaves_if_true;
    };
    switch (instruction.op) {
      case Op::kWhile: note_test(false); break;
      case Op::kIf:
        if (body_.op(position + 1) == Op::kBreak) note_test(true);
        [[fallthrough]];
      case Op::kSwitch: ++loop.depth; break;
      case Op::kEndIf:
      case Op::kEndSwitch: --loop.depth; break;
      case Op::kContinue: loop.may_skip = true; break;
      case Op::kContinuing: loop.may_skip = false; break;
      case Op::kEndLoop:
        facts_[loop.start].loop.finite = !loop.may_skip && Ends(loop, position - 1);
        open_.pop_back();
        break;
      default: break;
    }
  }

  void NoteWrite(Value pointer, uint32_t position) {
    if (!IsVariable(body_, pointer)) return;
    auto& variable = facts_[pointer.local()].variable;
    variable.write_before = std::exchange(variable.last_write, position);
  }

  // The instruction behind a value that this iteration computed.
  std::optional<Instruction> SourceOf(Value value, const OpenLoop& loop) const {
    if (value.is_local() && body_.op(value.local()) == Op::kLet) {
      value = body_[value.local()].operand();
    }
    if (!value.is_local() || value.local() < loop.start) return std::nullopt;
    return body_[value.local()];
  }

  bool Reads(Value value, Value counter, const OpenLoop& loop) const {
    const std::optional<Instruction> source = SourceOf(value, loop);
    return source && source->op == Op::kLoad && source->pointer() == counter;
  }

  std::optional<int64_t> AsNumber(Value value) const {
    if (value.is_local() && body_.op(value.local()) == Op::kLet) {
      value = body_[value.local()].operand();
    }
    if (!value.is_constant()) return std::nullopt;
    return module_.constants[value.constant()].as_int();
  }

  // What the store adds to its counter, or 0 if that is not a constant.
  int64_t StepOf(const Instruction& store, const OpenLoop& loop) const {
    const std::optional<Instruction> sum = SourceOf(store.stored_value(), loop);
    if (!sum || (sum->op != Op::kAdd && sum->op != Op::kSub) ||
        !Reads(sum->lhs(), store.pointer(), loop)) {
      return 0;
    }
    const int64_t amount = AsNumber(sum->rhs()).value_or(0);
    return sum->op == Op::kAdd ? amount : -amount;
  }

  // `last` is the position of the loop's last instruction, which must be the step.
  bool Ends(const OpenLoop& loop, uint32_t last) {
    const Instruction store = body_[last];
    if (store.op != Op::kStore || !IsVariable(body_, store.pointer())) return false;
    const Value counter = store.pointer();
    const TypeId type = Pointee(body_.type(counter.local()));
    auto& variable = facts_[counter.local()].variable;
    if ((type != kI32 && type != kU32) || counter.local() > loop.start ||
        variable.write_before > loop.start) {
      return false;
    }

    const std::optional<Instruction> test = SourceOf(loop.test, loop);
    if (!test || !IsComparison(test->op)) return false;
    const bool on_left = Reads(test->lhs(), counter, loop);
    if (!on_left && !Reads(test->rhs(), counter, loop)) return false;
    Op goes_on = loop.leaves_if_true ? Negated(test->op) : test->op;
    if (!on_left) goes_on = Mirrored(goes_on);
    const Value bound = on_left ? test->rhs() : test->lhs();
    const int64_t step = StepOf(store, loop);
    if (!CannotWrap(type, step, goes_on, bound)) return false;

    facts_[loop.start].loop.most_iterations = MostIterations(counter, step, goes_on, bound);
    Range range = WholeRange(type);
    int64_t& first = step > 0 ? range.least : range.most;
    int64_t& end = step > 0 ? range.most : range.least;
    first = StartOf(counter).value_or(first);
    end = AsNumber(bound).value_or(end) - (goes_on == Op::kLess) + (goes_on == Op::kGreater);
    if (range.least <= range.most) {
      variable.loop_start = loop.start;
      variable.tested_at = loop.tested_at;
      variable.stepped_at = last;
      variable.range = range;
    }
    return true;
  }

  // The constant that the counter was declared with, if the innermost loop finds it so.
  std::optional<int64_t> StartOf(Value counter) const {
    const bool outlives_outer = open_.size() > 1 && counter.local() < open_[open_.size() - 2].start;
    if (outlives_outer || facts_[counter.local()].variable.write_before != 0) return std::nullopt;
    return AsNumber(body_[counter.local()].optional_value());
  }

  // An iteration that leaves by a Break counts as one.
  uint32_t MostIterations(Value counter, int64_t step, Op goes_on, Value bound) const {
    const std::optional<int64_t> start = StartOf(counter);
    const std::optional<int64_t> end = AsNumber(bound);
    if (!start || !end) return UINT32_MAX;
    const bool inclusive = goes_on == Op::kLessEqual || goes_on == Op::kGreaterEqual;
    const int64_t distance = (step > 0 ? *end - *start : *start - *end) + inclusive;
    const int64_t count = (std::max<int64_t>(distance, 0) + std::abs(step) - 1) / std::abs(step);
    return static_cast<uint32_t>(
        std::min<int64_t>(count + open_.back().leaves_if_true, UINT32_MAX));
  }

  // Whether a counter for which `counter op bound` holds can always take the step. Then it only
  // ever moves one way, so the loop ends even if the bound changes.
  bool CannotWrap(TypeId type, int64_t step, Op op, Value bound) const {
    const auto [lowest, highest] = WholeRange(type);
    if (step > 0 && (op == Op::kLess || op == Op::kLessEqual)) {
      return AsNumber(bound).value_or(highest) - (op == Op::kLess) + step <= highest;
    }
    if (step < 0 && (op == Op::kGreater || op == Op::kGreaterEqual)) {
      return AsNumber(bound).value_or(lowest) + (op == Op::kGreater) + step >= lowest;
    }
    return false;
  }

  const Module& module_;
  const Body& body_;
  Facts* facts_;
  absl::InlinedVector<OpenLoop, 8> open_;
};

Loops::Loops(const Module& module, const Body& body)
    : body_(body), facts_(std::make_unique_for_overwrite<Facts[]>(body.size())) {
  Analysis(module, body, facts_.get()).Run();
}

std::optional<Range> Loops::CounterRange(uint32_t position, uint32_t use) const {
  const Value pointer = body_[position].pointer();
  if (!IsVariable(body_, pointer)) return std::nullopt;
  const auto& variable = facts_[pointer.local()].variable;
  if (position < variable.loop_start || use <= variable.tested_at || use > variable.stepped_at)
    return std::nullopt;
  return variable.range;
}

}  // namespace umber::core
