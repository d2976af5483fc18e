// Prints literals, composite values and function constants.
#include <bit>
#include <cmath>

#include "base/compiler.h"
#include "msl/writer/printer.h"

namespace umber::msl::writer {
namespace {

using core::Scalar;
using core::TypeKind;

// A larger constant has a name wherever it is used, since constants that share their parts can be
// exponentially large when written out.
constexpr uint32_t kMaxInlineBytes = 256;

}  // namespace

void Printer::PrintScalar(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  const Scalar scalar = ScalarOf(constant.type);
  if (scalar == Scalar::kBool) {
    out_ << (constant.as_bool() ? "true" : "false");
    return;
  }
  // A number is not a postfix expression, and the lowest int is a difference.
  const bool is_lowest = scalar == Scalar::kI32 && constant.as_int() == INT32_MIN;
  const Parentheses parentheses(out_, is_lowest ? Precedence::kAny : Precedence::kUnary, needed);
  if (scalar == Scalar::kU32) {
    out_ << static_cast<uint32_t>(constant.bits) << 'u';
  } else if (scalar == Scalar::kI32) {
    PrintInt(constant.as_int());
  } else if (IsFloat(scalar) && scalar != Scalar::kF64 && std::isfinite(constant.as_float())) {
    PrintFloat(id, scalar == Scalar::kF16 ? 'h' : 'f');
  } else {
    PrintType(constant.type);
    if (IsFloat(scalar)) {
      needs_exact_math_ = true;
      out_ << "(as_type<float>(" << std::bit_cast<uint32_t>(static_cast<float>(constant.as_float()))
           << "u))";
    } else if (BitWidth(scalar) == 16) {
      (out_ << '(').AppendNumber(constant.as_int()) << ')';
    } else {
      (out_ << '(').AppendNumber(constant.bits) << "ul)";
    }
  }
}

void Printer::PrintZero(TypeId type) {
  const core::Type info = module_.types[type];
  if (info.kind == TypeKind::kScalar)
    return PrintScalar(module_.constants.Zero(type), Precedence::kAny);
  PrintType(type);
  if (info.aggregate() || (info.kind == TypeKind::kMatrix && !IsFloat(info.scalar))) {
    out_ << "{}";
  } else {
    PrintArguments({{module_.constants.Zero(ScalarType(info.scalar))}});
  }
}

// A struct's padding takes an initializer too.
void Printer::PrintComposite(TypeId type, absl::FunctionRef<void(uint32_t)> print_part) {
  const core::Type info = module_.types[type];
  const bool has_braces =
      info.aggregate() || (info.kind == TypeKind::kMatrix && !IsFloat(info.scalar));
  const bool is_laid_out = info.kind == TypeKind::kStruct && !layouts_.MembersOf(type).empty();
  PrintType(type);
  out_ << (has_braces ? '{' : '(');
  for (uint32_t i = 0; i < info.count; ++i) {
    if (i != 0) out_ << ", ";
    if (is_laid_out && layouts_.MembersOf(type)[i].padding != 0) out_ << "{}, ";
    print_part(i);
  }
  out_ << (has_braces ? '}' : ')');
}

UMBER_NOINLINE void Printer::PrintConstantParts(ConstId id) {
  const core::Constant constant = module_.constants[id];
  if (constant.zero != 0) return PrintZero(constant.type);
  if (constant.stored == 1 && module_.types[constant.type].kind == TypeKind::kVector) {
    PrintType(constant.type);
    return PrintArguments({{constant.elements[0]}});
  }
  PrintComposite(constant.type,
                 [&](uint32_t i) { PrintConstantInitializer(module_.constants.Element(id, i)); });
}

// An array that is indexed, or that is large, is better in constant memory than built each time.
void Printer::PrintConstant(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  if (constant.stored == 0 && IsFixed(constant.type)) return PrintScalar(id, needed);
  const bool is_named =
      !IsFixed(constant.type) && constant.zero == 0 &&
      (needed == Precedence::kPostfix || module_.types[constant.type].size > kMaxInlineBytes);
  if (!is_named) return PrintConstantParts(id);
  const Name name = DeclareConstant(id);
  out_ << name;
}

void Printer::PrintConstantInitializer(ConstId id) { PrintConstant(id, Precedence::kAny); }

Name Printer::DeclareConstant(ConstId id) {
  if (constant_names_[id]) return constant_names_[id];
  const Name name = constant_names_[id] = names_.AddGlobal(Symbol::kNone, "table");
  const size_t start = out_.size();
  out_ << "\nconstant ";
  PrintVariable(module_.constants.TypeOf(id), name, 0);
  out_ << " = ";
  PrintConstantParts(id);
  out_ << ";\n";
  MoveToDeclarations(start);
  return name;
}

// A function constant has no default, so a second constant chooses between the two.
Name Printer::DeclareFunctionConstant(core::OverrideId id) {
  if (function_constants_[id]) return function_constants_[id];
  const core::Override& node = module_.override_at(id);
  const Name name = function_constants_[id] = names_.AddGlobal(node.name, "setting");
  const Name given = names_.AddGlobal(Symbol::kNone, "given");
  const size_t start = out_.size();
  out_ << "\nconstant ";
  PrintVariable(node.type, given, 0);
  out_ << " [[function_constant(" << node.id.value_or(0) << ")]];\nconstant ";
  PrintVariable(node.type, name, 0);
  out_ << " = is_function_constant_defined(" << given << ") ? " << given << " : ";
  Print(node.operands[0], Precedence::kLogical);
  out_ << ";\n";
  MoveToDeclarations(start);
  return name;
}

}  // namespace umber::msl::writer
