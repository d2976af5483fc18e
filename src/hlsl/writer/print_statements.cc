// A function's body. Constructs nest thousands deep, so they are followed with a stack of blocks.
#include <algorithm>
#include <utility>

#include "base/budget.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"

namespace umber::hlsl::writer {

using core::Op;

TextBuffer& Printer::Line() {
  // Deeper lines are indented no further, which keeps the output's size linear.
  static constexpr char kSpaces[64] =
      "                                                               ";
  out_.AppendPrefix(kSpaces, std::min<size_t>(size_t{2} * indent_, sizeof(kSpaces) - 2));
  return out_;
}

void Printer::Open(uint32_t opener) {
  out_ << " {\n";
  blocks_.push_back({opener, names_.BeginScope()});
  ++indent_;
}

void Printer::Close() {
  names_.EndScope(blocks_.back().scope);
  blocks_.pop_back();
  --indent_;
  Line() << "}\n";
}

// The first position after this one that must be printed where it stands.
uint32_t Printer::NextStatement(uint32_t position) const {
  do {
    ++position;
  } while (schedule_[position].placement < Placement::kStatement);
  return position;
}

void Printer::PrintLineDirective(SourceOffset offset) {
  if (offset == kNoOffset) return;
  const LineTable::Position position = lines_->At(offset);
  out_ << "#line " << position.line << " \"";
  for (const char c : position.file) {
    if (c == '"' || c == '\\') out_ << '\\';
    out_ << (static_cast<unsigned char>(c) < ' ' ? ' ' : c);
  }
  out_ << "\"\n";
}

void Printer::PrintStatements(uint32_t position, uint32_t end) {
  for (; position < end; ++position) {
    // A body's last instruction is a statement.
    const Slot* slot = &schedule_[position];
    for (; slot->placement < Placement::kStatement; ++slot) ++position;
    if (position >= end) return;
    if (slot->placement == Placement::kForInit) {
      for_init_ = position;
      continue;
    }
    if (!CheckOutputSize(out_.size(), options_.limits, diagnostics_)) return;
    if (lines_) PrintLineDirective(body_->location(position));
    position = PrintStatement(position);
  }
}

uint32_t Printer::PrintStatement(uint32_t position) {
  const Instruction instruction = (*body_)[position];
  location_ = body_->location(position);
  switch (instruction.op) {
    case Op::kIf: PrintIf(position); break;
    case Op::kElse: return PrintElse(position);
    case Op::kYield:
      Line() << LocalName(schedule_[blocks_.back().opener].partner) << " = ";
      Print(instruction.operand());
      out_ << ";\n";
      break;
    case Op::kEndIf: PrintEndIf(position); break;
    case Op::kLoop: return PrintLoop(position);
    case Op::kWhile: PrintBreak(instruction.condition(), false); break;
    case Op::kContinuing: return PrintContinuing(position);
    case Op::kBreakIf: PrintBreak(instruction.condition(), true); break;
    case Op::kEndLoop: Close(); break;
    case Op::kSwitch:
      BranchLine(position) << "switch (";
      PrintTyped(instruction.operand());
      out_ << ')';
      Open(position);
      break;
    case Op::kCase: PrintCase(position); break;
    case Op::kFallthrough:
      if (fxc_) Refuse("falling into the next case is not implemented for FXC");
      break;
    case Op::kEndSwitch:
      EndCase(position);
      Close();
      break;
    case Op::kBreak: Line() << "break;\n"; break;
    case Op::kContinue: Line() << "continue;\n"; break;
    case Op::kReturn:
      Line() << "return";
      if (const Value value = instruction.optional_value()) {
        out_ << ' ';
        Print(value);
      }
      out_ << ";\n";
      break;
    case Op::kKill: Line() << "discard;\n"; [[fallthrough]];
    case Op::kUnreachable: PrintZeroReturn(); break;
    case Op::kDemote: Line() << "discard;\n"; break;
    default:
      Line();
      PrintSimpleStatement(position, instruction);
      out_ << ";\n";
      if (schedule_[position].carried) Carry(position);
  }
  return position;
}

// Without its semicolon.
void Printer::PrintSimpleStatement(uint32_t position, const Instruction& instruction) {
  if (instruction.op == Op::kStore || instruction.op == kElementStore) {
    Print(instruction.pointer());
    out_ << " = ";
    return Print(instruction.stored_value());
  }
  if (instruction.type == core::kVoid) return PrintExpression(instruction, Precedence::kAny);

  const Name name = Define(position);
  if (instruction.Has(core::kPrecise)) out_ << "precise ";
  PrintDeclarator(Pointee(instruction.type), name);
  if (HasOutParameter(instruction.op) || GivesStatus(instruction)) {
    out_ << ";\n";
    Line();
    return GivesStatus(instruction) ? PrintTextureRead(instruction, name)
                                    : PrintWithOutParameter(instruction, name);
  }
  if (instruction.op == Op::kVar && !instruction.optional_value()) return;
  out_ << " = ";
  if (instruction.op == Op::kVar || instruction.op == Op::kLet) {
    PrintInitializer(instruction.operand());
  } else {
    PrintExpression(instruction, Precedence::kAny);
  }
}

// A value that was declared before its loop is defined under another name, and then carried.
Name Printer::Define(uint32_t position) {
  if (name_places_[position] != 0) {
    carried_.push_back(std::exchange(LocalName(position), names_.AddTemporary()));
    return LocalName(position);
  }
  name_places_[position] = static_cast<uint32_t>(local_names_.size());
  return local_names_.emplace_back(names_.AddLocal(body_->name(position)));
}

void Printer::Carry(uint32_t position) {
  if (schedule_[blocks_.back().opener].loop_form != LoopForm::kGated) return;
  Line() << carried_.back() << " = " << LocalName(position) << ";\n";
  LocalName(position) = carried_.back();
  carried_.pop_back();
}

// FXC wants a value returned on every path, even one that is never taken.
void Printer::PrintZeroReturn() {
  Line() << "return";
  if (function_->return_type != core::kVoid) {
    out_ << ' ';
    PrintZero(function_->return_type);
  }
  out_ << ";\n";
}

void Printer::PrintIf(uint32_t position) {
  const uint32_t end = schedule_[position].partner;
  if (body_->type(end) != core::kVoid) {
    Line() << ((*body_)[end].Has(core::kPrecise) ? "precise " : "");
    PrintDeclarator(body_->type(end), Define(end));
    out_ << ";\n";
  }
  BranchLine(position) << "if (";
  Print((*body_)[position].condition());
  out_ << ')';
  Open(position);
}

uint32_t Printer::PrintElse(uint32_t position) {
  const Block block = blocks_.back();
  const uint32_t end = schedule_[block.opener].partner;
  const uint32_t next = NextStatement(position);
  if (next == end) return position;

  names_.EndScope(block.scope);
  --indent_;
  Line() << "} else";
  ++indent_;
  if (body_->op(next) != Op::kIf || schedule_[next].partner + 1 != end ||
      body_->type(end - 1) != core::kVoid || (*body_)[next].flags != 0) {
    out_ << " {\n";
    return position;
  }
  out_ << " if (";
  Print((*body_)[next].condition());
  out_ << ") {\n";
  blocks_.push_back({.opener = next, .scope = block.scope, .is_else_if = true});
  return next;
}

void Printer::PrintEndIf(uint32_t position) {
  if (blocks_.back().is_else_if) return blocks_.pop_back();
  Close();
  if (schedule_[position].carried) Carry(position);
}

// For DXIL a count limits the iterations, so it is passed on only where it cannot.
TextBuffer& Printer::LoopLine(uint32_t position) {
  const Instruction loop = (*body_)[position];
  if (loop.Has(core::kPreferBranch)) return Line() << "[loop] ";
  if (loop.operands.empty()) return loop.Has(core::kPreferFlat) ? Line() << "[unroll] " : Line();
  if (!loops_) loops_.emplace(module_, *body_);
  const uint32_t count = loop.operand().literal();
  return loops_->EndsWithin(position, count) ? Line() << "[unroll(" << count << ")] " : Line();
}

// For an `if` or a switch.
TextBuffer& Printer::BranchLine(uint32_t position) {
  const Instruction branch = (*body_)[position];
  if (branch.Has(core::kPreferBranch)) return Line() << "[branch] ";
  return branch.Has(core::kPreferFlat) ? Line() << "[flatten] " : Line();
}

uint32_t Printer::PrintLoop(uint32_t position) {
  const Slot& loop = schedule_[position];
  if (loop.loop_form == LoopForm::kGated) {
    PrintGatedLoop(position);
    return position;
  }
  const uint32_t first = NextStatement(position);
  const Value condition = body_->op(first) == Op::kWhile ? (*body_)[first].condition() : Value();
  const uint32_t scope = names_.BeginScope();
  if (loop.loop_form == LoopForm::kFor) {
    LoopLine(position) << "for (";
    if (const std::optional<uint32_t> init = std::exchange(for_init_, std::nullopt)) {
      PrintSimpleStatement(*init, (*body_)[*init]);
    }
    out_ << "; ";
    if (condition) Print(condition);
    out_ << "; ";
    PrintForSteps(loop.partner);
  } else {
    LoopLine(position) << "while (";
    Print(condition ? condition : core::ConstId::kTrue);
  }
  out_ << ')';
  Open(position);
  // In FXC, a header's variable outlives its loop.
  if (!fxc_) blocks_.back().scope = scope;
  return condition ? first : position;
}

void Printer::PrintForSteps(uint32_t continuing) {
  const uint32_t first = NextStatement(continuing);
  for (uint32_t step = first; step != schedule_[continuing].partner; step = NextStatement(step)) {
    if (step != first) out_ << ", ";
    PrintSimpleStatement(step, (*body_)[step]);
  }
}

// The continuing part comes before the body, so the values that it takes from the body are declared
// before the loop. This recurses only for a loop within a continuing part.
void Printer::PrintGatedLoop(uint32_t position) {
  const uint32_t continuing = schedule_[position].partner;
  for (uint32_t i = position + 1; i < continuing; ++i) {
    if (schedule_[i].carried && schedule_[i].last_use > continuing) {
      Line();
      PrintDeclarator(Pointee(body_->type(i)), Define(i));
      out_ << " = ";
      PrintZero(Pointee(body_->type(i)));
      out_ << ";\n";
    }
  }
  const Name again = names_.AddLocal(module_.symbols.InternStable("again"));
  LoopLine(position) << "for (bool " << again << " = false; ; " << again << " = true)";
  Open(position);
  Line() << "if (" << again << ')';
  Open(continuing);
  PrintStatements(continuing + 1, schedule_[continuing].partner);
  Close();
}

uint32_t Printer::PrintContinuing(uint32_t position) {
  const bool is_printed = schedule_[blocks_.back().opener].loop_form != LoopForm::kTrailing;
  return is_printed ? schedule_[position].partner - 1 : position;
}

void Printer::PrintBreak(Value condition, bool when) {
  Line() << (when ? "if (" : "if (!");
  Print(condition, when ? Precedence::kAny : Precedence::kUnary);
  out_ << ") break;\n";
}

void Printer::PrintCase(uint32_t position) {
  const Instruction instruction = (*body_)[position];
  if (body_->op(position - 1) != Op::kSwitch) EndCase(position);
  Line();
  for (const Value& value : instruction.operands) {
    if (&value != instruction.operands.data()) out_ << ' ';
    out_ << "case ";
    Print(value);
    out_ << ':';
  }
  if (instruction.Has(core::kDefaultCase)) {
    out_ << (instruction.operands.empty() ? "default:" : " default:");
  }
  Open(position);
}

void Printer::EndCase(uint32_t position) {
  if (!IsJump(body_->op(position - 1))) Line() << "break;\n";
  Close();
}

}  // namespace umber::hlsl::writer
