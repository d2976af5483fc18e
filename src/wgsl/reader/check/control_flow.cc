#include "wgsl/reader/check/control_flow.h"

#include <utility>

namespace umber::wgsl::reader {

using core::kVoid;

// Accounts for a statement that has just been emitted.
void ControlFlow::Follow(uint8_t behaviors) {
  if ((block_.behaviors & kNext) == 0) return;
  block_.behaviors = (block_.behaviors & ~kNext) | behaviors;
  block_.reachable_end = ir_.body().size();
}

void ControlFlow::DropFrom(uint32_t position) {
  if (position == ir_.body().size() || unreachable_ == UnreachableCode::kKept) return;
  ir_.Truncate(position);
  ir_.module().omits_unreachable_code = true;
}

void ControlFlow::Begin() {
  if (constructs_.capacity() == 0) constructs_.reserve(16);
  constructs_.push_back({std::exchange(block_, {})});
}

// Returns whether the block ends with instructions that cannot be reached.
bool ControlFlow::NoteUnreachableEnd() {
  if ((block_.behaviors & kNext) != 0 || block_.reachable_end == ir_.body().size()) return false;
  unreachable_starts_.push_back(ir_.body().location(block_.reachable_end));
  return true;
}

uint8_t ControlFlow::EndBlock() {
  if (NoteUnreachableEnd()) DropFrom(block_.reachable_end);
  return std::exchange(block_, {}).behaviors;
}

void ControlFlow::BeginNextPart() {
  constructs_.back().behaviors |= EndBlock();
  constructs_.back().second_part = ir_.body().size();
}

void ControlFlow::End(Op op, uint8_t behaviors) {
  ir_.Add(op);
  block_ = constructs_.back().outer;
  constructs_.pop_back();
  Follow(behaviors);
}

bool ControlFlow::EndFunction() {
  const bool reaches_end = (EndBlock() & kNext) != 0;
  if (reaches_end) {
    ir_.Return();
  } else if (!IsJump(ir_.body().op(ir_.body().size() - 1))) {
    ir_.Add(Op::kUnreachable);
  }
  return reaches_end;
}

void ControlFlow::Return(Value value) {
  ir_.Return(value);
  Follow(kReturn);
}

void ControlFlow::Break() {
  ir_.Add(Op::kBreak);
  Follow(kBreak);
}

void ControlFlow::Continue() {
  ir_.Add(Op::kContinue);
  Follow(kContinue);
}

void ControlFlow::If(Value condition) {
  ir_.If(condition);
  Begin();
}

void ControlFlow::Else() {
  BeginNextPart();
  ir_.Else();
}

void ControlFlow::EndIf() {
  const Construct& construct = constructs_.back();
  End(Op::kEndIf, EndBlock() | (construct.second_part != 0 ? construct.behaviors : uint8_t{kNext}));
}

void ControlFlow::Loop(uint8_t flags) {
  ir_.Add(Op::kLoopGuarded, kVoid, {}, flags);
  Begin();
}

void ControlFlow::ConditionalBreak(Op op, Value condition) {
  ir_.Add(op, kVoid, {condition});
  Follow(kBreak | kNext);
}

void ControlFlow::Continuing() {
  if ((block_.behaviors & (kNext | kContinue)) != 0) {
    BeginNextPart();
  } else {
    // This part may name what the body's unreachable end declares, so EndLoop drops both together.
    NoteUnreachableEnd();
    constructs_.back().second_part = block_.reachable_end;
    constructs_.back().behaviors = std::exchange(block_, {}).behaviors;
  }
  ir_.Add(Op::kContinuing);
}

bool ControlFlow::EndLoop() {
  const Construct& construct = constructs_.back();
  uint8_t inner = EndBlock();
  if (construct.second_part != 0) {
    const bool reaches_continuing = (construct.behaviors & (kNext | kContinue)) != 0;
    if (!reaches_continuing) DropFrom(construct.second_part);
    inner = construct.behaviors | (reaches_continuing ? inner : 0);
  }
  const uint8_t behaviors = (inner & kReturn) | ((inner & kBreak) != 0 ? kNext : 0);
  End(Op::kEndLoop, behaviors != 0 ? behaviors : uint8_t{kReturn});
  return behaviors != 0;
}

void ControlFlow::Switch(Value selector) {
  ir_.Add(Op::kSwitch, kVoid, {selector});
  Begin();
  // Nothing stands before the first case, so that part adds no behaviour.
  block_ = {0, ir_.body().size()};
}

void ControlFlow::Case(std::span<const Value> selectors, bool is_default) {
  BeginNextPart();
  ir_.Add(Op::kCase, kVoid, selectors, is_default ? core::kDefaultCase : 0);
}

void ControlFlow::EndSwitch() {
  const uint8_t inner = constructs_.back().behaviors | EndBlock();
  End(Op::kEndSwitch, (inner & ~kBreak) | ((inner & kBreak) != 0 ? kNext : 0));
}

}  // namespace umber::wgsl::reader
