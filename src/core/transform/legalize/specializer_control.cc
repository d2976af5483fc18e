// Follows branches and jumps. Where paths meet, their facts are joined.
#include <algorithm>
#include <utility>

#include "core/transform/legalize/specializer.h"

namespace umber::core {
namespace {

// Copying a fact costs this fraction of adding an instruction.
constexpr uint32_t kSlotsPerUnit = 128;

}  // namespace

void Specializer::Control(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kIf: return BeginIf(instruction);
    case Op::kElse: return Else();
    case Op::kYield: return Yield(instruction.operand());
    case Op::kEndIf: return EndIf(instruction.type);
    case Op::kLoop:
    case Op::kLoopGuarded: return BeginLoop();
    case Op::kWhile:
    case Op::kBreakIf: return Test(instruction);
    case Op::kContinuing: return Continuing();
    case Op::kEndLoop: return EndLoop();
    case Op::kSwitch: return BeginSwitch(instruction);
    case Op::kCase: return Case(instruction);
    case Op::kBreak: return Break();
    case Op::kReturn: return Return(instruction);
    case Op::kEndSwitch:
      Leave(open_.back().exit);
      state_ = std::move(open_.back().exit);
      state_.slots.resize(open_.back().slot_count);
      Close();
      break;
    case Op::kFallthrough: Leave(open_.back().onward); break;
    case Op::kContinue: Leave(open_[loop_].onward); break;
    default: state_.reachable = false; break;
  }
  b_.Add(instruction.op);
}

Specializer::Construct& Specializer::Open(Op op) {
  const uint32_t first = position_ - 1;
  facts_.Spend(state_.slots.size() / kSlotsPerUnit);
  open_.push_back({op, Form::kKept, first, demand_.structure.Next(first), loop_, breakable_,
                   static_cast<uint32_t>(state_.slots.size()), conditional_slots_, state_});
  conditional_slots_ = open_.back().slot_count;
  const auto place = static_cast<uint32_t>(open_.size() - 1);
  if (op != Op::kIf) breakable_ = place;
  if (op == Op::kLoop) loop_ = place;
  return open_.back();
}

void Specializer::Close() {
  const Construct& construct = open_.back();
  loop_ = construct.outer_loop;
  breakable_ = construct.outer_breakable;
  conditional_slots_ = construct.outer_conditional_slots;
  open_.pop_back();
}

// Only the variables that are in scope on both paths stay.
void Specializer::Merge(State& into, const State& from) {
  if (!from.reachable) return;
  if (!into.reachable) {
    into = from;
    return;
  }
  into.slots.resize(std::min(into.slots.size(), from.slots.size()));
  facts_.Spend(into.slots.size() / kSlotsPerUnit);
  for (size_t i = 0; i < into.slots.size(); ++i) {
    if (into.slots[i] != from.slots[i]) into.slots[i] = facts_.Join(into.slots[i], from.slots[i]);
  }
}

// Ends the current path at a target.
void Specializer::Leave(State& target) {
  Merge(target, state_);
  state_.reachable = false;
}

void Specializer::BeginIf(const Instruction& instruction) {
  const Value condition = ValueOf(instruction.condition());
  Construct& construct = Open(Op::kIf);
  if (!condition.is_constant()) {
    b_.Add(Op::kIf, kVoid, {condition}, instruction.flags);
    return;
  }
  construct.form = Form::kResolved;
  conditional_slots_ = construct.outer_conditional_slots;
  if (condition == ConstId::kTrue) return;
  position_ = construct.next;
  if (old_.op(position_) == Op::kElse) construct.next = demand_.structure.Next(position_++);
}

void Specializer::Else() {
  Construct& construct = open_.back();
  construct.next = demand_.structure.Next(position_ - 1);
  if (construct.form == Form::kResolved) {
    position_ = construct.next;
    return;
  }
  std::swap(state_, construct.entry);
  b_.Else();
}

void Specializer::Yield(Value old) {
  Construct& construct = open_.back();
  Known known = Lookup(old);
  if (construct.form == Form::kKept) {
    b_.Yield(ValueOf(old));
    if (construct.yielded)
      known.fact = facts_.Scatter(facts_.Join(construct.yielded->fact, known.fact));
  }
  construct.yielded = known;
}

void Specializer::EndIf(TypeId type) {
  Construct& construct = open_.back();
  Known& result = known_[position_ - 1] = construct.yielded.value_or(Known());
  if (construct.form == Form::kKept) {
    Merge(state_, construct.entry);
    result = Settle(b_.EndIf(facts_.WithTags(type)), result.fact);
  }
  state_.slots.resize(construct.slot_count);
  Close();
}

void Specializer::BeginSwitch(const Instruction& instruction) {
  const Value selector = ValueOf(instruction.operand());
  Construct& construct = Open(Op::kSwitch);
  b_.Add(Op::kSwitch, kVoid, {selector}, instruction.flags);
  state_.reachable = false;
  if (selector.is_constant())
    construct.chosen_case = demand_.structure.CaseFor(old_, construct.first, selector);
}

void Specializer::Case(const Instruction& instruction) {
  Construct& construct = open_.back();
  const uint32_t current = position_ - 1;
  construct.next = demand_.structure.Next(current);
  Leave(construct.exit);
  state_ = std::exchange(construct.onward, {});
  if (construct.chosen_case.value_or(current) == current) Merge(state_, construct.entry);
  state_.slots.resize(construct.slot_count);
  b_.AddAs(Op::kCase, instruction);
}

void Specializer::Return(const Instruction& instruction) {
  const Value value = instruction.optional_value();
  if (demand_.wants_result || facts_.HasResources(old_function_.return_type)) {
    const Fact fact = FactOf(value);
    instance_.result =
        returned_.reachable ? facts_.Scatter(facts_.Join(instance_.result, fact)) : fact;
  }
  b_.Return(ValueOf(value));
  state_.slots.resize(instance_.afterwards.size());
  Leave(returned_);
}

}  // namespace umber::core
