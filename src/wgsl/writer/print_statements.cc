// Prints the statements in which WGSL differs from C.
#include <utility>

#include "wgsl/writer/printer.h"
#include "wgsl/writer/spellings.h"

namespace umber::wgsl::writer {

using core::Op;

// What every implementation allows, less the braces of the function and of a `break`.
constexpr size_t kMaxBraces = 125;

uint32_t Printer::PrintStatement(uint32_t position) {
  const Op op = body_->op(position);
  location_ = body_->location(position);
  if (!IsControl(op)) {
    Line();
    PrintPlainStatement(position);
    out_ << ";\n";
    return position;
  }
  if (blocks_.size() >= kMaxBraces && !is_from_wgsl_) {
    Lacks({"nesting statements, or chaining 'else if', so deeply", "use a 'switch', or functions"});
  }
  switch (op) {
    case Op::kLoop:
    case Op::kLoopGuarded: return PrintLoopHead(position);
    case Op::kContinuing: return PrintContinuingHead(position);
    case Op::kEndLoop:
      if (body_->op(blocks_.back().opener) == Op::kContinuing) Close();
      Close();
      break;
    case Op::kWhile:
      Line() << "if (!";
      Print((*body_)[position].condition(), Precedence::kUnary);
      out_ << ") { break; }\n";
      break;
    case Op::kBreakIf:
      Line() << "break if ";
      Print((*body_)[position].condition());
      out_ << ";\n";
      break;
    case Op::kCase: PrintCaseHead(position); break;
    case Op::kEndSwitch:
      Close();
      Close();
      break;
    default: return text::Printer::PrintStatement(position);
  }
  return position;
}

// Prints a statement that is not control flow, without its semicolon.
void Printer::PrintPlainStatement(uint32_t position) {
  const Instruction instruction = (*body_)[position];
  if (instruction.op == Op::kStore) return PrintStore(position, instruction);
  if (instruction.op == Op::kVar) {
    const TypeId type = Pointee(instruction.type);
    const Value initial = instruction.optional_value();
    const bool is_zero = initial.is_constant() && module_.constants[initial.constant()].zero &&
                         module_.types[type].kind != core::TypeKind::kScalar;
    if (!initial || is_zero) return PrintVariable(type, Define(position), 0);
    out_ << "var " << Define(position) << " = ";
    return Print(initial);
  }
  const bool has_name = body_->name(position) != Symbol::kNone;
  const bool is_wide_atomic =
      IsAtomicOp(instruction.op) && ScalarOf(instruction.type) == core::Scalar::kU64;
  if (schedule_[position].used || (has_name && !is_wide_atomic)) {
    out_ << "let " << Define(position) << " = ";
  } else if (instruction.type != core::kVoid && instruction.op != Op::kCall &&
             !IsAtomicOp(instruction.op)) {
    out_ << "_ = ";
  }
  if (instruction.op == Op::kLet) return Print(instruction.operand());
  PrintExpression(instruction, Precedence::kAny);
}

void Printer::PrintStore(uint32_t position, const Instruction& store) {
  if (!schedule_[position].is_compound) {
    return PrintAssignment(store.pointer(), store.stored_value());
  }
  const Instruction update = (*body_)[store.stored_value().local()];
  const Value operand = update.rhs();
  const bool steps = (update.op == Op::kAdd || update.op == Op::kSub) && operand.is_constant() &&
                     (update.type == core::kI32 || update.type == core::kU32) &&
                     module_.constants[operand.constant()].bits == 1;
  Print(store.pointer(), steps ? Precedence::kPostfix : Precedence::kAny);
  if (steps) {
    out_ << (update.op == Op::kAdd ? "++" : "--");
    return;
  }
  const std::string_view spelling = kSpellings[update.op].text;
  out_ << spelling.substr(0, spelling.size() - 1) << "= ";
  Print(syntax_.spreading_operators.Has(update.op) ? Unsplatted(operand) : operand);
}

uint32_t Printer::PrintLoopHead(uint32_t position) {
  const text::Slot& loop = schedule_[position];
  const uint32_t first = NextStatement(position);
  const Value condition = body_->op(first) == Op::kWhile ? (*body_)[first].condition() : Value();
  const uint32_t scope = names_.BeginScope();
  const bool has_continuing = body_->op(loop.partner) == Op::kContinuing;
  const uint32_t step = has_continuing ? NextStatement(loop.partner) : loop.partner;
  const bool has_step = body_->op(step) != Op::kEndLoop;
  if (loop.loop_form == text::LoopForm::kFor && (has_step || for_init_)) {
    Line() << "for (";
    if (for_init_) PrintPlainStatement(*std::exchange(for_init_, std::nullopt));
    out_ << "; ";
    if (condition) Print(condition);
    out_ << "; ";
    if (has_step) PrintPlainStatement(step);
    out_ << ')';
  } else if (condition && !has_step) {
    Line() << "while (";
    Print(condition);
    out_ << ')';
  } else {
    Line() << "loop";
    Open(position);
    return position;
  }
  Open(position);
  blocks_.back().scope = scope;
  return condition ? first : position;
}

uint32_t Printer::PrintContinuingHead(uint32_t position) {
  if (schedule_[blocks_.back().opener].loop_form == text::LoopForm::kFor) {
    return schedule_[position].partner - 1;
  }
  Line() << "continuing";
  Open(position);
  return position;
}

void Printer::PrintCaseHead(uint32_t position) {
  const Instruction label = (*body_)[position];
  if (body_->op(position - 1) != Op::kSwitch) Close();
  Line() << (label.operands.empty() ? "" : "case ");
  for (const Value& value : label.operands) {
    if (&value != label.operands.data()) out_ << ", ";
    Print(value);
  }
  if (label.Has(core::kDefaultCase)) out_ << (label.operands.empty() ? "default" : ", default");
  out_ << ':';
  Open(position);
}

void Printer::PrintExit(Op op) {
  if (op != Op::kUnreachable) Lacks(LackOf(module_, op));
}

}  // namespace umber::wgsl::writer
