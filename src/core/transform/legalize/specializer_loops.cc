// A loop that is kept is copied again until the facts at its start hold for every iteration. One
// that an offset depends on is unrolled, and is kept after all if that does not come to an end.
#include <utility>

#include "core/transform/legalize/specializer.h"

namespace umber::core {
namespace {

// Whether a Break or a Continue belongs to the loop that starts at `first`.
bool HasJumps(const Body& body, const Structure& structure, uint32_t first) {
  uint32_t switches = 0;
  for (uint32_t i = first + 1; i < structure.Next(first); ++i) {
    const Op op = body.op(i);
    if (op == Op::kLoop || op == Op::kLoopGuarded) i = structure.Last(i);
    switches += (op == Op::kSwitch) - (op == Op::kEndSwitch);
    if (op == Op::kContinue || (op == Op::kBreak && switches == 0)) return true;
  }
  return false;
}

}  // namespace

void Specializer::BeginLoop() {
  Construct& loop = Open(Op::kLoop);
  loop.code_size = b_.body().size();
  loop.unset_use_count = static_cast<uint32_t>(instance_.unset_uses.size());
  const bool has_failed = !not_unrollable_.empty() && not_unrollable_[loop.first];
  if (!demand_.Wants(loop.first) || has_failed) return StartLoop(loop, Form::kKept);
  StartLoop(loop, HasJumps(old_, demand_.structure, loop.first) ? Form::kWrapped : Form::kResolved);
}

// Drops what an earlier attempt added.
void Specializer::StartLoop(Construct& loop, Form form) {
  b_.Truncate(loop.code_size);
  instance_.unset_uses.resize(loop.unset_use_count);
  loop.form = form;
  loop.exit = {};
  loop.iterations = 0;
  loop.undecided_tests = 0;
  loop.done = form == Form::kWrapped ? b_.Name(b_.Var(kBool, ConstId::kFalse), "done") : Value();
  state_ = loop.entry;
  StartIteration(loop);
}

void Specializer::StartIteration(Construct& loop) {
  facts_.Spend(position_ - loop.first - 1);
  position_ = loop.first + 1;
  loop.next = demand_.structure.Next(loop.first);
  loop.onward = {};
  loop.in_continuing = false;
  loop.guarded = loop.form == Form::kWrapped && loop.exit.reachable;
  b_.set_location(old_.location(loop.first));
  if (loop.guarded) b_.If(b_.Unary(Op::kNot, b_.Load(loop.done)));
  if (loop.form == Form::kWrapped) b_.Add(Op::kLoop);
  if (loop.form == Form::kKept) b_.AddAs(old_.op(loop.first), old_[loop.first]);
}

void Specializer::Break() {
  Construct& construct = open_[breakable_];
  Leave(construct.exit);
  if (construct.form == Form::kWrapped) b_.Store(construct.done, ConstId::kTrue);
  if (construct.form != Form::kResolved) b_.Add(Op::kBreak);
}

// While or BreakIf.
void Specializer::Test(const Instruction& instruction) {
  Construct& loop = open_.back();
  const bool is_while = instruction.op == Op::kWhile;
  const Value condition = ValueOf(instruction.condition());
  if (condition.is_constant()) {
    if ((condition == ConstId::kTrue) == is_while) return;
    if (is_while) return Break();
    if (loop.form == Form::kKept) b_.Add(Op::kBreakIf, kVoid, {condition});
    return Leave(loop.exit);
  }
  if (loop.form == Form::kResolved) return StartLoop(loop, Form::kWrapped);
  Merge(loop.exit, state_);
  if (loop.form == Form::kKept) {
    b_.Add(instruction.op, kVoid, {condition});
    return;
  }
  ++loop.undecided_tests;
  b_.Store(loop.done, is_while ? b_.Unary(Op::kNot, condition) : condition);
  if (is_while) b_.Add(Op::kWhile, kVoid, {condition});
}

void Specializer::Continuing() {
  Construct& loop = open_.back();
  loop.next = demand_.structure.Next(position_ - 1);
  loop.in_continuing = true;
  Merge(state_, std::exchange(loop.onward, {}));
  if (loop.form != Form::kResolved) b_.Add(Op::kContinuing);
}

void Specializer::EndLoop() {
  Construct& loop = open_.back();
  Merge(state_, loop.onward);
  state_.slots.resize(loop.slot_count);
  if (loop.form != Form::kKept) {
    EndIteration(loop);
    if (state_.reachable) return;
  } else {
    Merge(state_, loop.entry);
    if (state_.slots != loop.entry.slots) {
      loop.entry = state_;
      return StartLoop(loop, Form::kKept);
    }
    b_.Add(Op::kEndLoop);
  }
  state_ = std::move(loop.exit);
  state_.slots.resize(loop.slot_count);
  Close();
}

// Starts another, if one can follow.
void Specializer::EndIteration(Construct& loop) {
  if (loop.form == Form::kWrapped) {
    if (!loop.in_continuing) b_.Add(Op::kContinuing);
    b_.Add(Op::kBreakIf, kVoid, {ConstId::kTrue});
    b_.Add(Op::kEndLoop);
    if (loop.guarded) b_.EndIf();
  }
  if (!state_.reachable) return;
  if (++loop.iterations <= kMaxIterations && loop.undecided_tests <= kMaxUndecidedTests) {
    return StartIteration(loop);
  }
  not_unrollable_.resize(old_.size());
  not_unrollable_[loop.first] = true;
  StartLoop(loop, Form::kKept);
}

}  // namespace umber::core
