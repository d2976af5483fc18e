// Prints the literals, lists and declarations that several targets need.
#include <cmath>

#include "text/printer.h"

namespace umber::text {

void Printer::PrintConstant(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  if (constant.stored != 0 || !IsFixed(constant.type)) return PrintComposite(id, needed);
  if (constant.type == core::kBool) {
    out_ << (constant.as_bool() ? "true" : "false");
    return;
  }
  // A number is not a postfix expression: `1.x` would not parse. The lowest int is a difference,
  // unless it needs a type around it.
  const bool is_lowest = constant.type == core::kI32 && constant.as_int() == INT32_MIN;
  const bool is_difference = is_lowest && syntax_.literals_have_types;
  const Parentheses parentheses(out_, is_difference ? Precedence::kAny : Precedence::kUnary,
                                needed);
  if (constant.type == core::kU32) {
    out_ << static_cast<uint32_t>(constant.bits) << 'u';
  } else if (constant.type == core::kI32) {
    is_lowest && !is_difference ? PrintTyped(id) : PrintInt(constant.as_int());
  } else if (constant.type == core::kF32 && std::isfinite(constant.as_float())) {
    PrintFloat(id, syntax_.float_suffix);
  } else {
    PrintOddNumber(id);
  }
}

void Printer::PrintElements(ConstId id) {
  const uint32_t count = module_.types[module_.constants.TypeOf(id)].count;
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_ << ", ";
    PrintConstantInitializer(module_.constants.Element(id, i));
  }
}

void Printer::PrintMore(std::initializer_list<Value> values) {
  for (const Value value : values) {
    if (!value) continue;
    out_ << ", ";
    Print(value);
  }
}

void Printer::PrintDimensions(TypeId type) {
  for (core::Type info = module_.types[type]; IsArray(info); info = module_.types[info.element]) {
    out_ << '[';
    if (info.count != 0) out_ << info.count;
    out_ << ']';
  }
}

// A function that has a result needs a `return` on every path, even one that is never taken.
void Printer::PrintExit(core::Op op) {
  if (op == core::Op::kFallthrough) return;
  if (op != core::Op::kUnreachable) Line() << syntax_.discard << ";\n";
  const bool has_ended = op == core::Op::kKill && syntax_.discard_ends_invocation;
  if (op == core::Op::kDemote || (has_ended && function_->return_type == core::kVoid)) return;
  Line() << "return";
  if (implicit_result_) {
    out_ << ' ' << implicit_result_;
  } else if (function_->return_type != core::kVoid) {
    out_ << ' ';
    PrintZero(function_->return_type);
  }
  out_ << ";\n";
}

void Printer::PrintDeclared(Name& name, Symbol wanted, std::string_view fallback,
                            absl::FunctionRef<void()> declare) {
  if (!name) {
    name = names_.AddGlobal(wanted, fallback);
    const size_t start = out_.size();
    out_ << '\n';
    declare();
    out_ << ";\n";
    MoveToDeclarations(start);
  }
  out_ << name;
}

// What follows a struct or a constant is set apart from it.
void Printer::Declare(absl::FunctionRef<void()> print) {
  const size_t start = out_.size();
  const size_t declared = declarations_.size();
  print();
  if (out_.size() == start) return;
  out_ << ";\n";
  if (declared == 0 || declared != declarations_.size()) declarations_ << '\n';
  MoveToDeclarations(start);
}

Symbol Printer::TakeSymbol(size_t start) {
  const Symbol symbol = module_.symbols.Intern(out_.From(start));
  out_.Truncate(start);
  return symbol;
}

}  // namespace umber::text
