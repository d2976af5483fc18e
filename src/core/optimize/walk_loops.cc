// The walk through loops. One that stays has a phi for each slot that it may write. One that asks
// to be unrolled is walked again for as long as its test is constant.

#include "core/optimize/walker.h"

namespace umber::core {
namespace {

constexpr uint32_t kMaxIterations = 1024;

}  // namespace

void Walker::BeginLoop(uint32_t position) {
  const Instruction instruction = (*frame_.body)[position];
  if (!instruction.Has(kPreferFlat)) return KeepLoop(position);
  Construct& loop = Push(Kind::kUnrolledLoop, position);
  if (!PrepareToUnroll(loop)) {
    Pop();
    return KeepLoop(position);
  }
  targets_.of_break = depth_ - 1;
  OpenBlock();
  top().visible_slots = variables_.slot_count();
}

// Each iteration is unrolled once its test has proved constant. If the test is not, the rest of the
// loop stays a loop and evaluates it again, so what leads up to it must have no effects.
bool Walker::PrepareToUnroll(Construct& loop) {
  const Body& body = *frame_.body;
  const Structure& structure = frame_.plan->structure;
  const uint32_t body_end = loop.next = structure.Next(loop.first);
  loop.iterations = 0;
  loop.has_continue = false;
  for (loop.test = loop.first + 1; body.op(loop.test) != Op::kWhile; ++loop.test) {
    const Instruction instruction = body[loop.test];
    const bool has_effects = instruction.op == Op::kCall
                                 ? plan_[instruction.callee()].observable ||
                                       !plan_[instruction.callee()].outer_writes.empty()
                                 : EffectsOf(module_, body, instruction).observable;
    if (has_effects || loop.test == body_end || IsJump(instruction.op) ||
        (Is(instruction.op, ops::kOpens) && instruction.op != Op::kIf)) {
      return false;
    }
  }
  for (uint32_t i = loop.test; i < body_end; ++i) {
    if (body.op(i) == Op::kLoop || body.op(i) == Op::kLoopGuarded) i = structure.Last(i);
    loop.has_continue |= body.op(i) == Op::kContinue;
  }
  // An iteration that is a block hides its values from the continuing part.
  for (uint32_t i = body_end, end = structure.Last(body_end); loop.has_continue && i < end; ++i) {
    for (const Value operand : body[i].operands) {
      if (operand.is_local() && operand.local() > loop.test && operand.local() < body_end)
        return false;
    }
  }
  return true;
}

void Walker::DecideIteration(Value condition) {
  Construct& loop = top();
  if (condition == ConstId::kFalse) return Leave(depth_ - 1);
  if (!condition.is_constant() || ++loop.iterations > kMaxIterations ||
      UnrollingSteps() >= allowance_.unrolling) {
    return KeepLoop(loop.first);
  }
  if (!loop.has_continue) return;
  const uint32_t next = loop.next;
  Push(Kind::kIteration, loop.first).next = next;
  targets_.of_continue = depth_ - 1;
  OpenBlock();
}

void Walker::KeepLoop(uint32_t position) {
  const Instruction instruction = (*frame_.body)[position];
  const Structure& structure = frame_.plan->structure;
  Construct& loop = Push(Kind::kLoop, position);
  loop.next = structure.Next(position);
  loop.is_closed = false;
  targets_.of_break = targets_.of_continue = depth_ - 1;
  position_ = position + 1;
  b_.set_location(frame_.body->location(position));
  Open(instruction.op, instruction.operands, instruction.flags);
  // An earlier iteration may have written, and so may another invocation that this one waits for.
  b_.Invalidate(frame_.plan->written_spaces | kSharedSpaces | SpaceBit(Space::kFunction));

  const std::span<const Write> writes =
      frame_.plan->WritesBetween(position, structure.Last(position));
  steps_ += writes.size();
  for (const Write& write : writes) {
    if (!write.root) AddLoopPhis(loop, 0, static_slot_count_);
    if (!write.root || (write.root.is_local() && write.root.local() > position)) continue;
    const Place* place = PlaceOf(Map(write.root));
    if (place == nullptr) continue;
    if (place->exact && place->depth == 0) {
      AddLoopPhis(loop, place->first_slot + write.first_slot, write.slot_count);
    } else {
      AddLoopPhis(loop, place->first_slot, place->slot_count);
    }
  }
}

// The value from the end of an iteration is not known yet.
void Walker::AddLoopPhis(Construct& loop, uint32_t first_slot, uint32_t count) {
  steps_ += count;
  for (uint32_t slot = first_slot; slot < first_slot + count; ++slot) {
    const Value initial = variables_.Get(slot);
    if (!initial || variables_.IsChanged(slot)) continue;
    const Draft::Input inputs[] = {
        {b_.EntryOf(loop.id), initial == Variables::kUndefined ? Value() : initial}, {}};
    const Value phi = b_.AddPhi(variables_.TypeOf(slot), loop.id, kJoinsAtStart, inputs);
    variables_.Set(slot, b_.Name(phi, variables_.NameOf(slot)));
    loop.phis.push_back({slot, phi});
  }
}

// While or BreakIf.
void Walker::Test(const Instruction& instruction, uint32_t position) {
  const bool is_while = instruction.op == Op::kWhile;
  const Value condition = Map(instruction.condition());
  if (top().kind != Kind::kLoop) {
    if (top().kind == Kind::kUnrolledLoop && position == top().test)
      return DecideIteration(condition);
    return LeaveIf(is_while ? b_.Unary(Op::kNot, condition) : condition, targets_.of_break);
  }
  if (condition == Constants::Bool(is_while)) return;
  if (is_while && condition.is_constant()) return Leave(depth_ - 1);
  if (!is_while) CloseBackEdge();
  Arrive(top(), top().exit);
  b_.AddControl(top().id, instruction.op, {&condition, 1});
  reachable_ = is_while;
}

void Walker::Continue() {
  Construct& loop = stack_[targets_.of_continue];
  if (loop.kind == Kind::kIteration) return Leave(targets_.of_continue);
  if (loop.onward.paths.empty()) {
    // What comes after the first Continue does not dominate the continuing part.
    const bool is_nested = targets_.of_continue + 1 < depth_;
    loop.visible_slots =
        is_nested ? stack_[targets_.of_continue + 1].slot_count : variables_.slot_count();
    loop.visible_values = b_.size();
  }
  Arrive(loop, loop.onward, loop.visible_slots);
  b_.AddControl(loop.id, Op::kContinue);
  reachable_ = false;
}

void Walker::Continuing(uint32_t position) {
  if (top().kind == Kind::kIteration) CloseBlock();
  top().next = frame_.plan->structure.Next(position);
  if (top().kind == Kind::kLoop) EnterContinuing();
}

void Walker::EnterContinuing() {
  Construct& loop = top();
  loop.in_last_part = true;
  const bool joins = !loop.onward.paths.empty();
  if (joins && reachable_) Arrive(loop, loop.onward, loop.visible_slots);
  b_.AddControl(loop.id, Op::kContinuing);
  if (joins) b_.Hide(loop.visible_values);
  b_.OpenScope(loop.id);
  if (!joins) return;
  variables_.Rewind();
  variables_.Release(loop.visible_slots);
  variables_.Join(loop.onward, loop.id, kJoinsAtStart | kJoinsAtEnd);
  reachable_ = true;
}

// Gives each phi its value from the end of an iteration. One that never changes is not needed.
void Walker::CloseBackEdge() {
  for (LoopPhi& phi : top().phis) {
    phi.is_lost = reachable_ && !variables_.Get(phi.slot);
    const Value next = reachable_ ? b_.Resolve(variables_.Read(phi.slot)) : phi.phi;
    const std::span<Draft::Input> inputs = b_.InputsOf(phi.phi);
    if (next != phi.phi) inputs[1].value = next;
    if (inputs[0].value && (next == phi.phi || next == inputs[0].value))
      b_.ReplacePhi(phi.phi, inputs[0].value);
  }
  const uint32_t edge = b_.AddEdge();
  for (const LoopPhi& phi : top().phis) b_.InputsOf(phi.phi)[1].edge = edge;
  top().is_closed = true;
}

void Walker::EndLoop() {
  if (top().kind == Kind::kIteration) CloseBlock();
  if (top().kind == Kind::kLoop) {
    Construct& loop = top();
    if (!loop.in_last_part) EnterContinuing();
    if (!loop.is_closed) CloseBackEdge();
    if (loop.exit.paths.empty()) {
      // It never ends, unless it is guarded, and then it will be given a way out.
      b_.Keep(Value::Local(b_.AddEdge()));
      if (frame_.body->op(loop.first) == Op::kLoopGuarded) {
        variables_.Rewind();
        variables_.Arrive(loop.exit, b_.EntryOf(loop.id), loop.checkpoint);
      }
    }
    const uint32_t first = loop.first;
    reachable_ = false;
    b_.CloseScope();
    Close(Op::kEndLoop);
    // It may have been the rest of a loop that was being unrolled.
    if (top().kind == Kind::kUnrolledLoop && top().first == first) CloseBlock();
    return;
  }
  if (!reachable_) {
    CloseBlock();
    return;
  }
  Construct& loop = top();
  variables_.Release(loop.visible_slots);
  loop.next = frame_.plan->structure.Next(loop.first);
  position_ = loop.first + 1;
}

}  // namespace umber::core
