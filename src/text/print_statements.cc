// Prints a function's body. Constructs can nest thousands deep, so this follows them with a stack
// of blocks, and does not recurse.
#include <algorithm>
#include <utility>

#include "base/budget.h"
#include "text/printer.h"

namespace umber::text {

using core::Op;

Buffer& Printer::Line() {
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

uint32_t Printer::NextStatement(uint32_t position) const {
  do {
    ++position;
  } while (!schedule_[position].stands_alone());
  return position;
}

void Printer::PrintLineDirective(SourceOffset offset) {
  if (offset == kNoOffset) return;
  const LineTable::Position position = lines_->At(offset);
  out_ << "#line " << position.line;
  if (!syntax_.line_directives_name_files) {
    out_ << '\n';
    return;
  }
  out_ << " \"";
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
    for (; !slot->stands_alone(); ++slot) ++position;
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
    case Op::kLoop:
    case Op::kLoopGuarded: return PrintLoop(position);
    case Op::kWhile: PrintBreak(instruction.condition(), false); break;
    case Op::kContinuing: return PrintContinuing(position);
    case Op::kBreakIf: PrintBreak(instruction.condition(), true); break;
    case Op::kEndLoop:
      if (body_->op(blocks_.back().opener) == Op::kContinuing) Close();
      Close();
      break;
    case Op::kSwitch:
      LineWithHints(position) << "switch (";
      PrintTyped(instruction.operand());
      out_ << ')';
      Open(position);
      break;
    case Op::kCase: PrintCase(position); break;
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
      } else if (implicit_result_) {
        out_ << ' ' << implicit_result_;
      }
      out_ << ";\n";
      break;
    case Op::kDemote:
    case Op::kKill:
    case Op::kUnreachable:
    case Op::kFallthrough: PrintExit(instruction.op); break;
    default:
      Line();
      PrintSimpleStatement(position, instruction);
      out_ << ";\n";
      if (schedule_[position].carried) Carry(position);
  }
  return position;
}

void Printer::PrintAssignment(Value pointer, Value value) {
  PrintPlace(pointer, Precedence::kAny);
  out_ << " = ";
  Print(value);
}

// Prints a statement that is not control flow, without its semicolon.
void Printer::PrintSimpleStatement(uint32_t position, const Instruction& instruction) {
  if (instruction.op == Op::kStore) {
    return PrintAssignment(instruction.pointer(), instruction.stored_value());
  }
  if (instruction.type == core::kVoid) return PrintExpression(instruction, Precedence::kAny);
  if (syntax_.drops_unused_results && !schedule_[position].used &&
      body_->name(position) == Symbol::kNone) {
    return PrintExpression({instruction.op, instruction.flags, core::kVoid, instruction.operands},
                           Precedence::kAny);
  }

  const Name name = Define(position);
  PrintVariable(Pointee(instruction.type), name, instruction.flags);
  if (syntax_.schedule_rules.needs_statement(instruction)) {
    out_ << ";\n";
    Line();
    return PrintResultInto(instruction, name);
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
  Name& name = LocalName(position);
  if (!name) return name = names_.AddLocal(body_->name(position));
  carried_.push_back(std::exchange(name, names_.AddTemporary()));
  return name;
}

void Printer::Carry(uint32_t position) {
  if (schedule_[blocks_.back().opener].loop_form != LoopForm::kGated) return;
  Line() << carried_.back() << " = " << LocalName(position) << ";\n";
  LocalName(position) = carried_.back();
  carried_.pop_back();
}

Buffer& Printer::LineWithHints(uint32_t position) {
  Line();
  const Instruction opener = (*body_)[position];
  const bool has_count = opener.op == Op::kLoop && !opener.operands.empty();
  if (has_count || (opener.flags & (core::kPreferFlat | core::kPreferBranch)) != 0) {
    PrintHints(position);
  }
  return out_;
}

void Printer::PrintIf(uint32_t position) {
  const uint32_t end = schedule_[position].partner;
  if (body_->type(end) != core::kVoid) {
    Line();
    PrintVariable(body_->type(end), Define(end), (*body_)[end].flags);
    out_ << ";\n";
  }
  LineWithHints(position) << "if (";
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

uint32_t Printer::PrintLoop(uint32_t position) {
  const Slot& loop = schedule_[position];
  if (loop.loop_form == LoopForm::kGated) {
    PrintGatedLoop(position);
    return position;
  }
  const uint32_t first = NextStatement(position);
  Value condition = body_->op(first) == Op::kWhile ? (*body_)[first].condition() : Value();
  const bool continues = body_->op(loop.partner) == Op::kContinuing;
  const uint32_t first_step = continues ? NextStatement(loop.partner) : loop.partner;
  const bool has_steps = body_->op(first_step) != Op::kEndLoop;
  // A language that has `continuing` also has `loop`, which needs no header.
  const bool needs_header = !syntax_.schedule_rules.has_continuing;
  const uint32_t scope = names_.BeginScope();
  LineWithHints(position);
  if (loop.loop_form == LoopForm::kFor && (needs_header || has_steps || for_init_)) {
    out_ << "for (";
    if (for_init_) PrintInHeader(*std::exchange(for_init_, std::nullopt));
    out_ << "; ";
    if (condition) Print(condition);
    out_ << "; ";
    for (uint32_t step = first_step; body_->op(step) != Op::kEndLoop; step = NextStatement(step)) {
      if (step != first_step) out_ << ", ";
      PrintInHeader(step);
    }
    out_ << ')';
  } else if (needs_header || (condition && !has_steps)) {
    out_ << "while (";
    Print(condition ? condition : core::ConstId::kTrue);
    out_ << ')';
  } else {
    out_ << "loop";
    condition = {};
  }
  Open(position);
  if (!syntax_.for_variable_outlives_loop) blocks_.back().scope = scope;
  return condition ? first : position;
}

// The continuing part comes before the body, so the values that it takes from the body are declared
// before the loop. This recurses only for a loop within a continuing part.
void Printer::PrintGatedLoop(uint32_t position) {
  const uint32_t continuing = schedule_[position].partner;
  for (uint32_t i = position + 1; i < continuing; ++i) {
    if (schedule_[i].carried && schedule_[i].last_use > continuing) {
      Line();
      PrintVariable(Pointee(body_->type(i)), Define(i), 0);
      out_ << " = ";
      PrintZero(Pointee(body_->type(i)));
      out_ << ";\n";
    }
  }
  const Name again = names_.AddLocal(module_.symbols.InternStable("again"));
  LineWithHints(position) << "for (bool " << again << " = false; ; " << again << " = true)";
  Open(position);
  Line() << "if (" << again << ')';
  Open(continuing);
  PrintStatements(continuing + 1, schedule_[continuing].partner);
  Close();
}

uint32_t Printer::PrintContinuing(uint32_t position) {
  const bool is_printed = schedule_[blocks_.back().opener].loop_form != LoopForm::kTrailing;
  if (is_printed) return schedule_[position].partner - 1;
  if (syntax_.schedule_rules.has_continuing) {
    Line() << "continuing";
    Open(position);
  }
  return position;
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

}  // namespace umber::text
