#include "spirv/writer/control_flow.h"

#include <utility>

namespace umber::spirv::writer {
namespace {

constexpr uint32_t kMaxNesting = 1023;
constexpr uint32_t kMaxCases = 16383;

// Words of an OpBranchConditional, an OpLoopMerge and an OpSwitch.
constexpr uint32_t kTrueTarget = 2;
constexpr uint32_t kFalseTarget = 3;
constexpr uint32_t kContinueTarget = 2;
constexpr uint32_t kDefaultTarget = 2;
constexpr uint32_t kLabelWords = 2;

// Selection and loop controls give the same bits to the same hints.
uint32_t ControlMask(const Instruction& instruction) {
  static_assert(Index(spv::SelectionControlMask::Flatten) == Index(spv::LoopControlMask::Unroll));
  static_assert(Index(spv::SelectionControlMask::DontFlatten) ==
                Index(spv::LoopControlMask::DontUnroll));
  if (instruction.Has(core::kPreferFlat)) return Index(spv::SelectionControlMask::Flatten);
  if (instruction.Has(core::kPreferBranch)) return Index(spv::SelectionControlMask::DontFlatten);
  return Index(spv::SelectionControlMask::MaskNone);
}

}  // namespace

void ControlFlow::BeginFunction(const core::Body& body, Id label) {
  body_ = &body;
  block_ = label;
  is_reached_ = true;
  branch_start_ = 0;
}

Id ControlFlow::Emit(const Instruction& instruction, uint32_t position) {
  position_ = position;
  switch (instruction.op) {
    case Op::kIf: BeginIf(instruction); break;
    case Op::kElse: BeginElse(); break;
    case Op::kEndIf: return EndIf(instruction.type);
    case Op::kYield: {
      Construct& construct = constructs_.back();
      Id* const yield = construct.yields + (construct.in_last_part ? 2 : 0);
      yield[0] = IdOf(instruction.operand());
      yield[1] = block_ != 0 ? block_ : construct.header;
      break;
    }
    case Op::kLoop: BeginLoop(); break;
    case Op::kWhile: While(IdOf(instruction.condition())); break;
    case Op::kContinuing: BeginContinuing(); break;
    case Op::kBreakIf: EndLoop(IdOf(instruction.condition())); break;
    case Op::kEndLoop:
      if (body_->op(position - 1) != Op::kBreakIf) EndLoop(0);
      Close();
      break;
    case Op::kSwitch: BeginSwitch(instruction); break;
    case Op::kCase: BeginCase(instruction); break;
    case Op::kFallthrough: {
      Id& next_case = constructs_[breakable_ - 1].next;
      if (next_case == 0) next_case = out_.NewId();
      Jump(next_case);
      break;
    }
    case Op::kEndSwitch: EndSwitch(); break;
    case Op::kBreak: JumpTo(constructs_[breakable_ - 1], Phis::kEnd); break;
    case Op::kContinue:
      constructs_[loop_ - 1].has_continue = true;
      JumpTo(constructs_[loop_ - 1], Phis::kContinuing);
      break;
    case Op::kDemote:
      out_.Require(Capability::DemoteToHelperInvocation);
      code_.Add(spv::Op::OpDemoteToHelperInvocation);
      break;
    default: EmitExit(instruction); break;
  }
  return 0;
}

void ControlFlow::ResumeUnreached() {
  Label(out_.NewId());
  is_reached_ = false;
}

ControlFlow::Construct& ControlFlow::Open(Op op) {
  if (constructs_.size() >= kMaxNesting) {
    out_.set_span(Span::At(body_->location(position_)));
    out_.CheckLimit(constructs_.size() + 1, kMaxNesting, "levels of nested control flow");
  }
  if (constructs_.capacity() == 0) constructs_.reserve(16);
  Construct& construct = constructs_.emplace_back();
  construct.merge = out_.NewId();
  construct.header = block_;
  construct.outer_loop = loop_;
  construct.outer_breakable = breakable_;
  construct.position = position_;
  construct.header_is_reached = is_reached_;
  if (!next_phis_.empty()) std::swap(construct.phis, next_phis_);
  const auto depth = static_cast<uint32_t>(constructs_.size());
  if (op != Op::kIf) breakable_ = depth;
  if (op == Op::kLoop) loop_ = depth;
  return construct;
}

// Goes on in the merge block, which exists even if nothing reaches it.
void ControlFlow::Close() {
  Construct& construct = constructs_.back();
  Label(construct.merge);
  is_reached_ = construct.merge_is_reached;
  if (!construct.phis.empty()) construct.phis.Join(PhiOutput(), Phis::kEnd);
  loop_ = construct.outer_loop;
  breakable_ = construct.outer_breakable;
  constructs_.pop_back();
}

void ControlFlow::Label(Id label) {
  code_.Add(spv::Op::OpLabel, {label});
  block_ = label;
}

void ControlFlow::AddEdge(Construct& target, core::Flags place, Id block) {
  (place == Phis::kEnd ? target.merge_is_reached : target.next_is_reached) |= is_reached_;
  if (!target.phis.empty()) target.phis.AddEdge(PhiOutput(), place, block, is_reached_);
}

// Ends the open block, if there is one.
void ControlFlow::Jump(Id label) {
  if (block_ != 0) code_.Add(spv::Op::OpBranch, {label});
  block_ = 0;
}

// The same, to a construct's merge block or continue target.
void ControlFlow::JumpTo(Construct& target, core::Flags place) {
  if (block_ == 0) return;
  const Id label = place == Phis::kEnd ? target.merge : target.next;
  if (economizes_ && SkipsEmptyBranch(label))
    return AddEdge(target, place, constructs_.back().header);
  AddEdge(target, place, block_);
  Jump(label);
}

// If the open block is a branch of an `if`, and would only jump, sends the `if` straight to the
// label.
bool ControlFlow::SkipsEmptyBranch(Id label) {
  if (code_.size() != branch_start_ || body_->op(position_ - 1) == Op::kYield) return false;
  const Construct& construct = constructs_.back();
  // A phi could not tell two edges from one block apart.
  const bool is_other_target = construct.in_last_part
                                   ? code_[construct.branch + kTrueTarget] == label
                                   : label == construct.merge && body_->op(position_) != Op::kElse;
  if (is_other_target) return false;
  code_.Truncate(std::exchange(branch_start_, 0) - kLabelWords);
  code_[construct.branch + (construct.in_last_part ? kFalseTarget : kTrueTarget)] = label;
  block_ = 0;
  return true;
}

void ControlFlow::BeginIf(const Instruction& instruction) {
  Construct& construct = Open(Op::kIf);
  const Id then = out_.NewId();
  code_.Add(spv::Op::OpSelectionMerge, {construct.merge, ControlMask(instruction)});
  construct.branch = code_.size();
  code_.Add(spv::Op::OpBranchConditional, {IdOf(instruction.condition()), then, construct.merge});
  Label(then);
  branch_start_ = code_.size();
}

void ControlFlow::BeginElse() {
  Construct& construct = constructs_.back();
  JumpTo(construct, Phis::kEnd);
  construct.in_last_part = true;
  is_reached_ = construct.header_is_reached;
  // A branch that only yields needs no block: its value comes from the header.
  if (body_->op(position_ + 1) == Op::kYield)
    return AddEdge(construct, Phis::kEnd, construct.header);
  const Id label = out_.NewId();
  code_[construct.branch + kFalseTarget] = label;
  Label(label);
  branch_start_ = code_.size();
}

Id ControlFlow::EndIf(TypeId type) {
  Construct& construct = constructs_.back();
  JumpTo(construct, Phis::kEnd);
  if (!construct.in_last_part) {
    is_reached_ = construct.header_is_reached;
    AddEdge(construct, Phis::kEnd, construct.header);
  }
  const auto [first, first_block, second, second_block] = construct.yields;
  Close();
  if (type == core::kVoid) return 0;
  const Id type_id = declarations_.Type(type);
  const Id id = out_.NewId();
  code_.Add(spv::Op::OpPhi, {type_id, id, first, first_block, second, second_block});
  return id;
}

void ControlFlow::BeginLoop() {
  const Id before = block_;
  const Id header = out_.NewId();
  Jump(header);
  Label(header);
  Construct& loop = Open(Op::kLoop);
  loop.next = out_.NewId();
  if (!loop.phis.empty()) loop.phis.BeginLoop(PhiOutput(), before);
  if (economizes_ && StartsWithTest()) return;
  AddLoopMerge(loop);
  plain_block_ = out_.NewId();
  Jump(plain_block_);
  Label(plain_block_);
}

// Whether the loop's test is in its first block, which can then be its header.
bool ControlFlow::StartsWithTest() const {
  uint32_t at = position_ + 1;
  while (!IsControl(body_->op(at)) &&
         !Is(body_->op(at), core::ops::kTerminates | core::ops::kForeign))
    ++at;
  return body_->op(at) == Op::kWhile;
}

void ControlFlow::AddLoopMerge(Construct& loop) {
  const Instruction instruction = (*body_)[loop.position];
  loop.branch = code_.size();
  if (const Value count = instruction.optional_value();
      count && out_.version() >= SpirvVersion::k1_4) {
    const uint32_t mask = ControlMask(instruction) | Index(spv::LoopControlMask::PartialCount);
    code_.Add(spv::Op::OpLoopMerge, {loop.merge, loop.next, mask, count.literal()});
  } else {
    code_.Add(spv::Op::OpLoopMerge, {loop.merge, loop.next, ControlMask(instruction)});
  }
}

void ControlFlow::While(Id condition) {
  Construct& loop = constructs_.back();
  if (loop.branch == 0) AddLoopMerge(loop);
  AddEdge(loop, Phis::kEnd, block_);
  plain_block_ = out_.NewId();
  code_.Add(spv::Op::OpBranchConditional, {condition, plain_block_, loop.merge});
  Label(plain_block_);
}

void ControlFlow::BeginContinuing() {
  Construct& loop = constructs_.back();
  loop.in_last_part = true;
  // A block that only goes on to the continuing part can be its start.
  if (economizes_ && !loop.has_continue && block_ == plain_block_) {
    code_[loop.branch + kContinueTarget] = block_;
    return;
  }
  JumpTo(loop, Phis::kContinuing);
  Label(loop.next);
  is_reached_ = loop.next_is_reached;
  if (!loop.phis.empty()) loop.phis.Join(PhiOutput(), Phis::kContinuing);
}

// Adds the back edge. `exit_condition` is 0 if there is none.
void ControlFlow::EndLoop(Id exit_condition) {
  Construct& loop = constructs_.back();
  if (!loop.in_last_part) BeginContinuing();
  if (!loop.phis.empty()) loop.phis.CloseLoop(PhiOutput(), block_);
  if (exit_condition == 0) return Jump(loop.header);
  AddEdge(loop, Phis::kEnd, block_);
  code_.Add(spv::Op::OpBranchConditional, {exit_condition, loop.merge, loop.header});
  block_ = 0;
}

// The OpSwitch is collected in `cases_`, and put in place once all its cases are known.
void ControlFlow::BeginSwitch(const Instruction& instruction) {
  Construct& construct = Open(Op::kSwitch);
  code_.Add(spv::Op::OpSelectionMerge, {construct.merge, ControlMask(instruction)});
  construct.branch = code_.size();
  construct.first_case = static_cast<uint32_t>(cases_.size());
  cases_.insert(cases_.end(), {/*first word*/ 0, IdOf(instruction.operand()), /*default*/ 0});
  block_ = 0;
}

void ControlFlow::BeginCase(const Instruction& instruction) {
  Construct& construct = constructs_.back();
  JumpTo(construct, Phis::kEnd);
  Label(construct.next != 0 ? construct.next : out_.NewId());
  construct.next = 0;
  is_reached_ = construct.header_is_reached;
  if (instruction.Has(core::kDefaultCase)) {
    cases_[construct.first_case + kDefaultTarget] = block_;
    return;
  }
  for (const Value selector : instruction.operands) {
    const core::Constant constant = module_.constants[selector.constant()];
    cases_.push_back(static_cast<uint32_t>(constant.bits));
    if (BitWidth(module_.types[constant.type].scalar) == 64) {
      cases_.push_back(static_cast<uint32_t>(constant.bits >> 32));
    }
    cases_.push_back(block_);
  }
}

void ControlFlow::EndSwitch() {
  Construct& construct = constructs_.back();
  JumpTo(construct, Phis::kEnd);
  const std::span<uint32_t> words = std::span(cases_).subspan(construct.first_case);
  out_.CheckLimit((words.size() - 3) / 2, kMaxCases, "case values in a switch");
  words[0] = FirstWord(spv::Op::OpSwitch, words.size() - 1);
  code_.Insert(construct.branch, words);
  cases_.resize(construct.first_case);
  branch_start_ = 0;
  Close();
}

void ControlFlow::EmitExit(const Instruction& instruction) {
  if (instruction.op == Op::kUnreachable) {
    code_.Add(spv::Op::OpUnreachable);
  } else if (instruction.op == Op::kKill) {
    code_.Add(out_.version() >= SpirvVersion::k1_6 ? spv::Op::OpTerminateInvocation
                                                   : spv::Op::OpKill);
  } else if (instruction.op != Op::kReturn) {
    UMBER_UNREACHABLE();
  } else if (const Value value = instruction.optional_value()) {
    code_.Add(spv::Op::OpReturnValue, {IdOf(value)});
  } else {
    code_.Add(spv::Op::OpReturn);
  }
  block_ = 0;
}

}  // namespace umber::spirv::writer
