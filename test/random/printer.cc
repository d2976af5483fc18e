#include "test/random/printer.h"

#include <cctype>
#include <map>

namespace umber::test::random {

std::string Printer::Spelling(Operation operation) const {
  using enum Operation;
  static const std::map<Operation, std::string> kSpellings = {
      {kNone, ""},           {kAdd, "+"},        {kSubtract, "-"},    {kMultiply, "*"},
      {kDivide, "/"},        {kRemainder, "%"},  {kAnd, "&"},         {kOr, "|"},
      {kXor, "^"},           {kShiftLeft, "<<"}, {kShiftRight, ">>"}, {kEqual, "=="},
      {kNotEqual, "!="},     {kLess, "<"},       {kLessEqual, "<="},  {kGreater, ">"},
      {kGreaterEqual, ">="}, {kMin, "min"},      {kMax, "max"},       {kNegate, "-"},
      {kComplement, "~"},    {kNot, "!"},        {kAbs, "abs"},       {kSelect, "select"},
      {kDot, "dot"},         {kAny, "any"},      {kAll, "all"},       {kTranspose, "transpose"},
      {kAndThen, "&&"},      {kOrElse, "||"}};
  return kSpellings.at(operation);
}

std::string Printer::Join(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
  return text;
}

std::string Printer::List(const std::vector<Expression>& expressions) const {
  std::vector<std::string> items;
  for (const Expression& expression : expressions) items.push_back(Text(expression));
  return Join(items);
}

std::string Printer::Literal(const Expression& literal) const {
  const std::string digits = std::to_string(literal.number);
  switch (literal.type->scalar) {
    case Scalar::kBool: return literal.number != 0 ? "true" : "false";
    case Scalar::kUint: return digits + "u";
    default: return NameOf(*literal.type) + "(" + digits + ")";
  }
}

std::string Printer::Untyped(const Expression& expression) const {
  const bool is_small = expression.kind == Expression::kLiteral &&
                        expression.type->scalar != Scalar::kBool && expression.number >= 0 &&
                        expression.number < 100;
  return is_small ? std::to_string(expression.number) : Text(expression);
}

std::string Printer::Operator(const Expression& expression) const {
  const std::vector<Expression>& operands = expression.operands;
  const std::string spelling = expression.operation == Operation::kConvert
                                   ? NameOf(*expression.type)
                                   : Spelling(expression.operation);
  if (std::isalpha(spelling[0]) != 0) return spelling + "(" + List(operands) + ")";
  if (operands.size() == 1) return "(" + spelling + Text(operands[0]) + ")";
  return "(" + Text(operands[0]) + " " + spelling + " " + Untyped(operands[1]) + ")";
}

// As a statement has it, with no parentheses round it.
std::string Printer::Effect(const Expression& expression) const {
  if (expression.kind < Expression::kAssign) return Text(expression);
  const std::string place = Text(expression.operands[0]);
  const std::string spelling = Spelling(expression.operation);
  if (expression.kind == Expression::kPostfix) return place + spelling + spelling;
  return place + " " + spelling + "= " + Untyped(expression.operands[1]);
}

std::string Printer::Text(const Expression& expression) const {
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.kind) {
    case Expression::kLiteral: return Literal(expression);
    case Expression::kVariable: return expression.variable->name;
    case Expression::kMember: return Text(operands[0]) + ".m" + std::to_string(expression.number);
    case Expression::kIndex: return Text(operands[0]) + "[" + Untyped(operands[1]) + "]";
    case Expression::kSwizzle: {
      std::string text = Text(operands[0]) + ".";
      for (int lane : expression.picks) text += "xyzw"[lane];
      return text;
    }
    case Expression::kConstruct: return NameOf(*expression.type) + "(" + List(operands) + ")";
    case Expression::kOperate: return Operator(expression);
    case Expression::kCall: {
      std::vector<std::string> arguments;
      for (size_t i = 0; i < operands.size(); ++i) {
        arguments.push_back(Argument(*expression.function->parameters[i], operands[i]));
      }
      return expression.function->name + "(" + Join(arguments) + ")";
    }
    case Expression::kAssign:
    case Expression::kPostfix: break;
  }
  return "(" + Effect(expression) + ")";
}

std::ostream& Printer::Line() { return out_ << std::string(2 * depth_, ' '); }

void Printer::Open(const std::string& header) {
  Line() << header << (header.empty() ? "{\n" : " {\n");
  ++depth_;
}

void Printer::Close(const std::string& trailer) {
  --depth_;
  Line() << "}" << trailer << "\n";
}

void Printer::PrintBlock(const std::string& header, const Statements& body) {
  Open(header);
  Print(body);
  Close();
}

void Printer::PrintIf(const Statement& statement, const std::string& keyword) {
  PrintBlock(keyword + " (" + Text(*statement.value) + ")", statement.body);
  if (statement.other.size() == 1 && statement.other[0].kind == Statement::kIf) {
    PrintIf(statement.other[0], "else if");
  } else if (!statement.other.empty()) {
    PrintBlock("else", statement.other);
  }
}

void Printer::Print(const Statement& statement) {
  const std::optional<Expression>& value = statement.value;
  PrintHint(statement);
  switch (statement.kind) {
    case Statement::kDeclare: Line() << Declaration(statement) << ";\n"; break;
    case Statement::kEvaluate: Line() << Effect(*value) << ";\n"; break;
    case Statement::kBlock: PrintBlock("", statement.body); break;
    case Statement::kIf: PrintIf(statement, "if"); break;
    case Statement::kSwitch: PrintBlock("switch (" + Text(*value) + ")", statement.body); break;
    case Statement::kCase: PrintCase(statement); break;
    case Statement::kFor:
      PrintBlock("for (" + Declaration(statement.other[0]) + "; " + Text(*value) + "; " +
                     Effect(*statement.other[1].value) + ")",
                 statement.body);
      break;
    case Statement::kWhile: PrintBlock("while (" + Text(*value) + ")", statement.body); break;
    case Statement::kDoWhile: PrintDoWhile(statement); break;
    case Statement::kBreak: Line() << "break;\n"; break;
    case Statement::kContinue: Line() << "continue;\n"; break;
    case Statement::kReturn:
      Line() << "return" << (value ? " " + Text(*value) : "") << ";\n";
      break;
  }
}

void Printer::Print(const Statements& statements) {
  for (const Statement& statement : statements) Print(statement);
}

}  // namespace umber::test::random
