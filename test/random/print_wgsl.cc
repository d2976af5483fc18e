#include "test/random/layout.h"
#include "test/random/printer.h"

namespace umber::test::random {
namespace {

class WgslPrinter : public Printer {
 public:
  std::string PrintTree(const Tree& tree) {
    for (const Type& type : tree.aggregates) PrintType(type);
    Line() << "@group(0) @binding(0) var<uniform> " << Typed(*tree.uniforms) << ";\n";
    Line() << "@group(0) @binding(1) var<storage, read_write> " << tree.storage->name << ": array<"
           << tree.storage->type->element->name << ">;\n";
    Print(tree.globals);
    for (const Function& function : tree.functions) {
      if (&function == &tree.functions.back()) Line() << "@compute @workgroup_size(1)\n";
      PrintFunction(function);
    }
    return out_.str();
  }

 private:
  static std::string SpaceName(Space space) {
    constexpr const char* kNames[] = {"function", "private", "workgroup", "uniform", "storage"};
    return kNames[static_cast<int>(space)];
  }

  std::string NameOf(const Type& type) const override {
    constexpr const char* kScalars[] = {"bool", "i32", "u32", "f32"};
    const std::string count = std::to_string(type.count);
    switch (type.shape) {
      case Shape::kScalar: return kScalars[static_cast<int>(type.scalar)];
      case Shape::kVector: return "vec" + count + "<" + NameOf(*type.element) + ">";
      case Shape::kMatrix: return "mat" + count + "x" + std::to_string(type.element->count) + "f";
      case Shape::kArray: return "array<" + NameOf(*type.element) + ", " + count + ">";
      case Shape::kStruct: break;
    }
    return type.name;
  }

  std::string Spelling(Operation operation) const override {
    switch (operation) {
      case Operation::kBoth: return "&";
      case Operation::kEither: return "|";
      case Operation::kCountBits: return "countOneBits";
      case Operation::kHighestBit: return "firstLeadingBit";
      case Operation::kMagnify:
      case Operation::kMatrixProduct: return "*";
      default: return Printer::Spelling(operation);
    }
  }

  std::string Text(const Expression& expression) const override {
    const Variable* variable = expression.variable;
    if (variable != nullptr && variable->kind == Variable::kPointer) {
      return "(*" + variable->name + ")";
    }
    return Printer::Text(expression);
  }

  std::string Argument(const Variable& parameter, const Expression& value) const override {
    return parameter.kind == Variable::kPointer ? "&" + Text(value) : Untyped(value);
  }

  std::string Typed(const Variable& variable) const {
    const std::string type = NameOf(*variable.type);
    if (variable.kind != Variable::kPointer) return variable.name + ": " + type;
    return variable.name + ": ptr<" + SpaceName(variable.space) + ", " + type +
           (variable.space == Space::kStorage ? ", read_write>" : ">");
  }

  std::string Declaration(const Statement& declaration) const override {
    const Variable& variable = *declaration.variable;
    std::string text = variable.kind == Variable::kConstant ? "const" : "let";
    if (variable.kind == Variable::kMemory) {
      text = variable.space == Space::kFunction ? "var" : "var<" + SpaceName(variable.space) + ">";
    }
    text += " " + Typed(variable);
    return declaration.value ? text + " = " + Argument(variable, *declaration.value) : text;
  }

  void PrintCase(const Statement& clause) override {
    std::vector<std::string> labels;
    for (int label : clause.labels) {
      labels.push_back(label == Statement::kDefaultLabel ? "default" : std::to_string(label));
    }
    PrintBlock("case " + Join(labels) + ":", clause.body);
  }

  void PrintDoWhile(const Statement& loop) override {
    Open("loop");
    Print(loop.body);
    Open("continuing");
    Print(loop.other);
    Line() << "break if !" << Text(*loop.value) << ";\n";
    Close();
    Close();
  }

  void PrintType(const Type& type) {
    if (type.shape != Shape::kStruct) return;
    Open("struct " + type.name);
    for (int i = 0; i < type.count; ++i) {
      const Member& member = type.members[i];
      const int size = LayOut(*member.type, Language::kWgsl, Space::kStorage).size;
      Line();
      if (member.align != 0) out_ << "@align(" << 4 * member.align << ") ";
      if (member.padding != 0) out_ << "@size(" << 4 * (size + member.padding) << ") ";
      out_ << "m" << i << ": " << NameOf(*member.type) << ",\n";
    }
    Close();
  }

  void PrintFunction(const Function& function) {
    std::vector<std::string> parameters;
    for (const Variable* parameter : function.parameters) parameters.push_back(Typed(*parameter));
    const std::string result = function.result != nullptr ? " -> " + NameOf(*function.result) : "";
    PrintBlock("fn " + function.name + "(" + Join(parameters) + ")" + result, function.body);
  }
};

}  // namespace

std::string PrintWgsl(const Tree& tree) { return WgslPrinter().PrintTree(tree); }

}  // namespace umber::test::random
