// The walk through branches, blocks and jumps.
#include <algorithm>
#include <utility>

#include "core/optimize/walker.h"

namespace umber::core {
namespace {

// An `if` becomes selects if its branches have no more instructions than this between them.
constexpr uint32_t kMaxSpeculated = 2;

}  // namespace

void Walker::Control(const Instruction& instruction, uint32_t position) {
  switch (instruction.op) {
    case Op::kIf: return BeginIf(instruction, position);
    case Op::kElse: return Else(position);
    case Op::kYield: return variables_.Store(top().result, Map(instruction.operand()));
    case Op::kEndIf: return Define(position, EndIf());
    case Op::kSwitch: return BeginSwitch(instruction, position);
    case Op::kCase: return Case(instruction, position);
    case Op::kFallthrough:
      if (top().kind == Kind::kChosenCase) {
        ++position_;
        return;
      }
      Arrive(top(), top().onward);
      b_.AddControl(top().id, Op::kFallthrough);
      reachable_ = false;
      return;
    case Op::kEndSwitch:
      top().kind == Kind::kChosenCase ? CloseBlock() : Close(Op::kEndSwitch);
      return;
    case Op::kLoop:
    case Op::kLoopGuarded: return BeginLoop(position);
    case Op::kWhile:
    case Op::kBreakIf: return Test(instruction, position);
    case Op::kContinuing: return Continuing(position);
    case Op::kEndLoop: return EndLoop();
    case Op::kBreak: return Leave(targets_.of_break);
    case Op::kContinue: return Continue();
    case Op::kKill:
      b_.Keep(b_.AddWithEffects(instruction, {}));
      reachable_ = false;
      return;
    default: return Return(instruction);
  }
}

// It invalidates references into the stack.
Walker::Construct& Walker::Push(Kind kind, uint32_t first, TypeId result) {
  if (depth_ == stack_.size()) stack_.emplace_back();
  Construct& construct = stack_[depth_++];
  construct.kind = kind;
  construct.first = first;
  construct.outer_targets = targets_;
  construct.slot_count = variables_.slot_count();
  construct.result =
      result == kVoid ? Place{kVoid, 0, 0} : variables_.Declare(result, {}, Symbol::kNone);
  construct.in_last_part = false;
  construct.pending_exits.clear();
  return construct;
}

// Returns the construct's result, if it has one.
Value Walker::Pop() {
  const Construct& construct = stack_[--depth_];
  const bool has_result = reachable_ && construct.result.type != kVoid;
  const Value result = has_result ? variables_.Load(construct.result) : Value();
  variables_.Release(construct.slot_count);
  targets_ = construct.outer_targets;
  return result;
}

// Starts the top construct in the draft.
void Walker::Open(Op op, std::span<const Value> operands, Flags flags) {
  Construct& construct = top();
  construct.exit.Clear();
  construct.onward.Clear();
  construct.id = b_.AddConstruct();
  construct.outer_checkpoint = variables_.Push();
  construct.checkpoint = variables_.current();
  b_.AddControl(construct.id, op, operands, flags);
  construct.scope = b_.OpenScope(construct.id);
  if (op != Op::kIf) targets_.in_draft = depth_ - 1;
}

void Walker::Arrive(Construct& construct, Junction& junction, uint32_t slot_end) {
  variables_.Arrive(junction, b_.AddEdge(), construct.checkpoint, slot_end);
}

// The end of a branch or a case leaves the construct.
void Walker::EndPart() {
  Construct& construct = top();
  if (reachable_) Arrive(construct, construct.exit);
  variables_.Rewind();
  variables_.Release(construct.checkpoint.slot_count);
  b_.CloseScope();
}

void Walker::StartPart(Op op, std::span<const Value> operands, Flags flags) {
  b_.AddControl(top().id, op, operands, flags);
  b_.OpenScope(top().id);
  reachable_ = true;
}

// Ends the top construct, whose last marker is `op`, and returns its result.
Value Walker::Close(Op op) {
  const uint32_t last_scope = b_.scope();
  EndPart();
  Construct& construct = top();
  b_.AddControl(construct.id, op);
  variables_.Pop(construct.outer_checkpoint);
  reachable_ = !construct.exit.paths.empty();

  const bool selects = op == Op::kEndIf && construct.condition &&
                       b_.CostOf(construct.scope) + b_.CostOf(last_scope) <= kMaxSpeculated &&
                       variables_.CanSelect(construct.exit);
  if (selects) {
    b_.Dissolve(construct.scope);
    b_.Dissolve(last_scope);
  }
  variables_.Join(construct.exit, construct.id, kJoinsAtEnd,
                  selects ? construct.condition : Value());
  for (const LoopPhi& phi : construct.phis) {
    if (phi.is_lost) variables_.Set(phi.slot, {});
  }
  construct.phis.clear();
  return PopAndResumeExits();
}

void Walker::BeginIf(const Instruction& instruction, uint32_t position) {
  const Structure& structure = frame_.plan->structure;
  const Value condition = Map(instruction.condition());
  const Kind kind = condition.is_constant() ? Kind::kChosenBranch : Kind::kIf;
  Construct& construct = Push(kind, position, frame_.body->type(structure.Last(position)));
  construct.next = structure.Next(position);
  if (kind == Kind::kIf) {
    construct.condition = instruction.Has(kPreferBranch) ? Value() : condition;
    return Open(Op::kIf, {&condition, 1}, instruction.flags);
  }
  if (condition == ConstId::kTrue) return;
  position_ = construct.next;
  if (frame_.body->op(position_) == Op::kElse) construct.next = structure.Next(position_++);
}

void Walker::Else(uint32_t position) {
  Construct& construct = top();
  construct.next = frame_.plan->structure.Next(position);
  if (construct.kind == Kind::kChosenBranch) {
    position_ = construct.next;
    return;
  }
  construct.in_last_part = true;
  EndPart();
  StartPart(Op::kElse);
}

Value Walker::EndIf() {
  if (top().kind == Kind::kChosenBranch) return Pop();
  if (!top().in_last_part) {
    EndPart();
    StartPart(Op::kElse);
  }
  return Close(Op::kEndIf);
}

void Walker::BeginSwitch(const Instruction& instruction, uint32_t position) {
  const Structure& structure = frame_.plan->structure;
  const Value selector = Map(instruction.operand());
  Construct& construct = Push(selector.is_constant() ? Kind::kChosenCase : Kind::kSwitch, position);
  targets_.of_break = depth_ - 1;
  construct.next = structure.Next(position);
  if (!selector.is_constant()) {
    Open(Op::kSwitch, {&selector, 1}, instruction.flags);
    reachable_ = false;
    return;
  }
  position_ = structure.CaseFor(*frame_.body, position, selector) + 1;
  construct.next = structure.Last(position);
  OpenBlock();
}

void Walker::Case(const Instruction& instruction, uint32_t position) {
  Construct& construct = top();
  if (construct.kind == Kind::kChosenCase) {
    position_ = construct.next;
    return;
  }
  construct.next = frame_.plan->structure.Next(position);
  EndPart();
  StartPart(Op::kCase, instruction.operands, instruction.flags);
  if (construct.onward.paths.empty()) return;
  // The path from the switch itself has changed nothing.
  variables_.Arrive(construct.onward, b_.EntryOf(construct.id), construct.checkpoint);
  variables_.Join(construct.onward, construct.id, /*place=*/0);
  construct.onward.Clear();
}

// Makes the top construct a block.
void Walker::OpenBlock() {
  top().flag_slot = variables_.Declare(kBool, ConstId::kFalse, Symbol::kNone).first_slot;
  const Value selector = b_.U32(0);
  Open(Op::kSwitch, {&selector, 1}, 0);
  b_.CloseScope();
  b_.AddControl(top().id, Op::kCase, {}, kDefaultCase);
  top().scope = b_.OpenScope(top().id);
}

Value Walker::CloseBlock() {
  Construct& block = top();
  const std::span<const Junction::Path> paths = block.exit.paths;
  // A jump that is not inside any construct does no more than reaching the end does.
  const bool ends_plainly = paths.size() == 1 && b_.IsInScope(paths[0].edge, block.scope);
  if (!paths.empty() && !ends_plainly) return Close(Op::kEndSwitch);

  reachable_ |= ends_plainly;
  b_.CloseScope();
  b_.Dissolve(block.scope);
  variables_.Commit(block.outer_checkpoint);
  return PopAndResumeExits();
}

// A Break leaves only the innermost loop or switch. To go further, a jump sets its target's flag,
// which is tested after each construct on the way.
void Walker::Leave(uint32_t target) {
  Construct& innermost = stack_[targets_.in_draft];
  if (target != targets_.in_draft) {
    variables_.Set(stack_[target].flag_slot, ConstId::kTrue);
    if (std::ranges::count(innermost.pending_exits, target) == 0)
      innermost.pending_exits.push_back(target);
  }
  Arrive(innermost, innermost.exit);
  b_.AddControl(innermost.id, Op::kBreak);
  reachable_ = false;
}

void Walker::LeaveIf(Value condition, uint32_t target) {
  if (condition.is_constant()) {
    if (condition == ConstId::kTrue) Leave(target);
    return;
  }
  Push(Kind::kIf, 0).condition = {};
  Open(Op::kIf, {&condition, 1}, 0);
  Leave(target);
  EndIf();
}

Value Walker::PopAndResumeExits() {
  const std::vector<uint32_t> targets = std::move(top().pending_exits);
  const Value result = Pop();
  for (const uint32_t target : targets) {
    if (!reachable_) break;
    LeaveIf(variables_.Get(stack_[target].flag_slot), target);
    if (reachable_) variables_.Set(stack_[target].flag_slot, ConstId::kFalse);
  }
  return result;
}

}  // namespace umber::core
