// Prints the statements in which WGSL differs from C.

#include "core/transform/pass_tools.h"
#include "wgsl/writer/printer.h"
#include "wgsl/writer/spellings.h"

namespace umber::wgsl::writer {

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
    const bool is_zero =
        IsZeroConstant(module_, initial) && module_.types[type].kind != TypeKind::kScalar;
    if (!initial || is_zero) return PrintVariable(type, Define(position), 0);
    out_ << "var " << Define(position) << " = ";
    return Print(initial);
  }
  const bool has_name = body_->name(position) != Symbol::kNone;
  const bool is_wide_atomic =
      IsAtomicOp(instruction.op) && ScalarOf(instruction.type) == Scalar::kU64;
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
                     (update.type == core::kI32 || update.type == kU32) &&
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

void Printer::PrintCaseHead(uint32_t position) {
  const Instruction label = (*body_)[position];
  if (body_->op(position - 1) != Op::kSwitch) Close();
  Line() << (label.operands.empty() ? "" : "case ");
  PrintEach(label.operands, [&](Value value) { Print(value); });
  if (label.Has(core::kDefaultCase)) out_ << (label.operands.empty() ? "default" : ", default");
  out_ << ':';
  Open(position);
}

void Printer::PrintExit(Op op) {
  if (op != Op::kUnreachable) Lacks(LackOf(module_, op));
}

}  // namespace umber::wgsl::writer
