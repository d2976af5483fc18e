#include "test/random/printer.h"

namespace umber::test::random {
namespace {

class HlslPrinter : public Printer {
 public:
  std::string PrintTree(const Tree& tree) {
    const Type& element = *tree.storage->type->element;
    for (const Type& type : tree.aggregates) {
      if (&type == tree.storage->type) continue;
      PrintType(type);
      if (&type != &element && &type != tree.uniforms->type) PrintConstructor(type);
    }
    Line() << "ConstantBuffer<" << tree.uniforms->type->name << "> " << tree.uniforms->name
           << " : register(b0);\n";
    Line() << "RWStructuredBuffer<" << element.name << "> " << tree.storage->name
           << " : register(u1);\n";
    Print(tree.globals);
    for (const Function& function : tree.functions) {
      if (&function == &tree.functions.back()) {
        Line() << "[numthreads(1, 1, 1)]\n";
      } else if (IsDue(5)) {
        Line() << "[noinline]\n";
      }
      PrintFunction(function);
    }
    return out_.str();
  }

 private:
  std::string NameOf(const Type& type) const override {
    constexpr const char* kScalars[] = {"bool", "int", "uint", "float"};
    if (type.aggregate()) return type.name;
    std::string name = kScalars[static_cast<int>(type.scalar)];
    if (type.shape != Shape::kScalar) name += std::to_string(type.count);
    if (type.shape == Shape::kMatrix) name += "x" + std::to_string(type.element->count);
    return name;
  }

  std::string Spelling(Operation operation) const override {
    switch (operation) {
      case Operation::kBoth: return "and";
      case Operation::kEither: return "or";
      case Operation::kCountBits: return "countbits";
      case Operation::kHighestBit: return "firstbithigh";
      case Operation::kMatrixProduct: return "mul";
      default: return Printer::Spelling(operation);
    }
  }

  std::string Construction(const Expression& expression) const {
    const Type& type = *expression.type;
    const std::vector<Expression>& operands = expression.operands;
    if (operands.empty()) return "((" + NameOf(type) + ")0)";
    if (type.aggregate()) return "make_" + type.name + "(" + List(operands) + ")";
    if (operands.size() == 1) return "((" + NameOf(type) + ")" + Text(operands[0]) + ")";
    return Printer::Text(expression);
  }

  std::string Text(const Expression& expression) const override {
    const std::vector<Expression>& operands = expression.operands;
    if (expression.kind == Expression::kConstruct) return Construction(expression);
    if (expression.operation == Operation::kConditional) {
      return "(" + Text(operands[0]) + " ? " + Text(operands[1]) + " : " + Text(operands[2]) + ")";
    }
    if (expression.kind == Expression::kSwizzle && operands[0].type->shape == Shape::kMatrix) {
      const int columns = operands[0].type->element->count;
      std::string text = Text(operands[0]) + ".";
      for (int lane : expression.picks) {
        text += "_m" + std::to_string(lane / columns) + std::to_string(lane % columns);
      }
      return text;
    }
    return Printer::Text(expression);
  }

  // A conversion is left implicit.
  std::string Argument(const Variable&, const Expression& value) const override {
    return value.operation == Operation::kConvert ? Text(value.operands[0]) : Untyped(value);
  }

  std::string Initializer(const Expression& value) const {
    if (value.kind != Expression::kConstruct || !value.type->aggregate() ||
        value.operands.empty()) {
      return Text(value);
    }
    std::vector<std::string> items;
    for (const Expression& operand : value.operands) items.push_back(Initializer(operand));
    return "{" + Join(items) + "}";
  }

  std::string Typed(const Variable& variable) const {
    constexpr const char* kByKind[] = {"", "const ", "static const ", "inout ", "out "};
    std::string qualifier = kByKind[variable.kind];
    if (variable.space == Space::kPrivate) qualifier = "static ";
    if (variable.space == Space::kWorkgroup) qualifier = "groupshared ";
    return qualifier + NameOf(*variable.type) + " " + variable.name;
  }

  std::string Declaration(const Statement& declaration) const override {
    const std::string text = Typed(*declaration.variable);
    return declaration.value ? text + " = " + Initializer(*declaration.value) : text;
  }

  void PrintCase(const Statement& clause) override {
    for (int label : clause.labels) {
      Line() << (label == Statement::kDefaultLabel ? "default" : "case " + std::to_string(label))
             << ":\n";
    }
    Open("");
    Print(clause.body);
    if (!clause.falls_through) Line() << "break;\n";
    Close();
  }

  // True about once in so many times, and the same for each printing of a program.
  bool IsDue(size_t period) { return static_cast<size_t>(out_.tellp()) % period == 0; }

  void PrintHint(const Statement& statement) override {
    const bool loops = statement.kind == Statement::kFor || statement.kind == Statement::kWhile ||
                       statement.kind == Statement::kDoWhile;
    if (loops && IsDue(2)) Line() << "[unroll]\n";
    if (statement.kind == Statement::kIf && IsDue(7)) Line() << "[branch]\n";
  }

  void PrintDoWhile(const Statement& loop) override {
    Open("do");
    Print(loop.body);
    Close(" while (" + Text(*loop.value) + ");");
  }

  void PrintType(const Type& type) {
    if (type.shape == Shape::kArray) {
      Line() << "typedef " << NameOf(*type.element) << " " << type.name << "[" << type.count
             << "];\n";
      return;
    }
    Open("struct " + type.name);
    for (int i = 0; i < type.count; ++i) {
      const Member& member = type.members[i];
      Line() << (member.row_major ? "row_major " : "") << NameOf(*member.type) << " m" << i
             << ";\n";
    }
    Close(";");
  }

  // HLSL has no expression that builds an aggregate.
  void PrintConstructor(const Type& type) {
    std::vector<std::string> names;
    std::vector<std::string> parameters;
    for (int i = 0; i < type.count; ++i) {
      names.push_back("p" + std::to_string(i));
      parameters.push_back(NameOf(*type.Part(i)) + " " + names.back());
    }
    Line() << type.name << " make_" << type.name << "(" << Join(parameters) << ") { " << type.name
           << " made = {" << Join(names) << "}; return made; }\n";
  }

  void PrintFunction(const Function& function) {
    std::vector<std::string> parameters;
    for (const Variable* parameter : function.parameters) parameters.push_back(Typed(*parameter));
    const std::string result = function.result != nullptr ? NameOf(*function.result) : "void";
    PrintBlock(result + " " + function.name + "(" + Join(parameters) + ")", function.body);
  }
};

}  // namespace

std::string PrintHlsl(const Tree& tree) { return HlslPrinter().PrintTree(tree); }

}  // namespace umber::test::random
