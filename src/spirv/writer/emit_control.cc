// Turns the IR's structure markers into blocks, merges and branches.
#include "spirv/writer/emitter.h"

namespace umber::spirv::writer {
namespace {

using core::Op;

constexpr uint32_t kMaxNesting = 1023;
constexpr uint32_t kMaxCases = 16383;

// Selection and loop controls give the same bits to the same hints.
uint32_t ControlMask(const core::Instruction& instruction) {
  static_assert(Index(spv::SelectionControlMask::Flatten) == Index(spv::LoopControlMask::Unroll));
  static_assert(Index(spv::SelectionControlMask::DontFlatten) ==
                Index(spv::LoopControlMask::DontUnroll));
  if (instruction.Has(core::kPreferFlat)) return Index(spv::SelectionControlMask::Flatten);
  if (instruction.Has(core::kPreferBranch)) return Index(spv::SelectionControlMask::DontFlatten);
  return Index(spv::SelectionControlMask::MaskNone);
}

}  // namespace

Id Emitter::EmitControl(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kIf: BeginIf(instruction); break;
    case Op::kElse: BeginElse(); break;
    case Op::kEndIf: return EndIf(instruction.type);
    case Op::kYield:
      notes_.push_back(IdOf(instruction.operand()));
      notes_.push_back(block_ != 0 ? block_ : constructs_.back().header);
      break;
    case Op::kLoop: BeginLoop(instruction); break;
    case Op::kWhile: {
      const Id rest = out_.NewId();
      code_.Add(spv::Op::OpBranchConditional,
                {IdOf(instruction.condition()), rest, constructs_.back().merge});
      Label(rest);
      break;
    }
    case Op::kContinuing: BeginContinuing(); break;
    case Op::kBreakIf:
      code_.Add(
          spv::Op::OpBranchConditional,
          {IdOf(instruction.condition()), constructs_.back().merge, constructs_.back().header});
      block_ = 0;
      break;
    case Op::kEndLoop:
      if (!constructs_.back().continuing) BeginContinuing();
      Jump(constructs_.back().header);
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
    case Op::kBreak: Jump(constructs_[breakable_ - 1].merge); break;
    case Op::kContinue: Jump(constructs_[loop_ - 1].next); break;
    case Op::kDemote:
      out_.Require(spv::Capability::DemoteToHelperInvocation);
      code_.Add(spv::Op::OpDemoteToHelperInvocation);
      break;
    default: EmitExit(instruction); break;
  }
  return 0;
}

Emitter::Construct& Emitter::Open(const Instruction& instruction) {
  if (constructs_.size() >= kMaxNesting) {
    out_.set_span(Span::At(body_->location(position_)));
    out_.CheckLimit(constructs_.size() + 1, kMaxNesting, "levels of nested control flow");
  }
  if (constructs_.capacity() == 0) constructs_.reserve(16);
  constructs_.push_back({.merge = out_.NewId(),
                         .header = block_,
                         .first_note = static_cast<uint32_t>(notes_.size()),
                         .outer_loop = loop_,
                         .outer_breakable = breakable_});
  const auto depth = static_cast<uint32_t>(constructs_.size());
  if (instruction.op != Op::kIf) breakable_ = depth;
  if (instruction.op == Op::kLoop) loop_ = depth;
  return constructs_.back();
}

// Goes on in the merge block, which exists even if nothing reaches it.
void Emitter::Close() {
  const Construct& construct = constructs_.back();
  Label(construct.merge);
  loop_ = construct.outer_loop;
  breakable_ = construct.outer_breakable;
  notes_.resize(construct.first_note);
  constructs_.pop_back();
}

void Emitter::Label(Id label) {
  code_.Add(spv::Op::OpLabel, {label});
  block_ = label;
}

// Ends the open block, if there is one.
void Emitter::Jump(Id target) {
  if (block_ != 0) code_.Add(spv::Op::OpBranch, {target});
  block_ = 0;
}

void Emitter::BeginIf(const Instruction& instruction) {
  Construct& construct = Open(instruction);
  const Id then = out_.NewId();
  code_.Add(spv::Op::OpSelectionMerge, {construct.merge, ControlMask(instruction)});
  construct.branch = code_.size();
  code_.Add(spv::Op::OpBranchConditional, {IdOf(instruction.condition()), then, construct.merge});
  Label(then);
}

void Emitter::BeginElse() {
  constexpr uint32_t kFalseTarget = 3;
  const Construct& construct = constructs_.back();
  Jump(construct.merge);
  // A branch that only yields needs no block: its value comes from the header.
  if (body_->op(position_ + 1) == Op::kYield) return;
  const Id label = out_.NewId();
  code_[construct.branch + kFalseTarget] = label;
  Label(label);
}

Id Emitter::EndIf(TypeId type) {
  Jump(constructs_.back().merge);
  if (type == core::kVoid) {
    Close();
    return 0;
  }
  uint32_t sources[4];
  const std::span<const uint32_t> yields = std::span(notes_).subspan(constructs_.back().first_note);
  UMBER_ASSERT(yields.size() == std::size(sources));
  for (size_t i = 0; i < std::size(sources); ++i) sources[i] = yields[i];
  Close();
  return Add(spv::Op::OpPhi, type, sources);
}

void Emitter::BeginLoop(const Instruction& instruction) {
  const Id header = out_.NewId();
  Jump(header);
  Label(header);
  Construct& loop = Open(instruction);
  loop.next = out_.NewId();
  if (const Value count = instruction.optional_value();
      count && out_.version() >= SpirvVersion::k1_4) {
    const uint32_t mask = ControlMask(instruction) | Index(spv::LoopControlMask::PartialCount);
    code_.Add(spv::Op::OpLoopMerge, {loop.merge, loop.next, mask, count.literal()});
  } else {
    code_.Add(spv::Op::OpLoopMerge, {loop.merge, loop.next, ControlMask(instruction)});
  }
  const Id body = out_.NewId();
  Jump(body);
  Label(body);
}

void Emitter::BeginContinuing() {
  Construct& loop = constructs_.back();
  loop.continuing = true;
  Jump(loop.next);
  Label(loop.next);
}

// The OpSwitch is collected in `notes_`, and put in place once all its cases are known.
void Emitter::BeginSwitch(const Instruction& instruction) {
  Construct& construct = Open(instruction);
  code_.Add(spv::Op::OpSelectionMerge, {construct.merge, ControlMask(instruction)});
  construct.branch = code_.size();
  notes_.insert(notes_.end(), {/*first word*/ 0, IdOf(instruction.operand()), /*default*/ 0});
  block_ = 0;
}

void Emitter::BeginCase(const Instruction& instruction) {
  constexpr uint32_t kDefaultTarget = 2;
  Construct& construct = constructs_.back();
  Jump(construct.merge);
  Label(construct.next != 0 ? construct.next : out_.NewId());
  construct.next = 0;
  if (instruction.Has(core::kDefaultCase)) {
    notes_[construct.first_note + kDefaultTarget] = block_;
    return;
  }
  for (const Value selector : instruction.operands) {
    const core::Constant constant = module_.constants[selector.constant()];
    notes_.push_back(static_cast<uint32_t>(constant.bits));
    if (BitWidth(ScalarOf(constant.type)) == 64) {
      notes_.push_back(static_cast<uint32_t>(constant.bits >> 32));
    }
    notes_.push_back(block_);
  }
}

void Emitter::EndSwitch() {
  const Construct& construct = constructs_.back();
  Jump(construct.merge);
  const std::span<uint32_t> words = std::span(notes_).subspan(construct.first_note);
  out_.CheckLimit((words.size() - 3) / 2, kMaxCases, "case values in a switch");
  words[0] = FirstWord(spv::Op::OpSwitch, words.size() - 1);
  code_.Insert(construct.branch, words);
  Close();
}

void Emitter::EmitExit(const Instruction& instruction) {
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
