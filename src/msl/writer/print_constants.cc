// Prints literals, composite values and function constants.
#include <bit>
#include <cmath>

#include "msl/writer/printer.h"

namespace umber::msl::writer {

void Printer::PrintOddNumber(ConstId id) {
  const core::Constant constant = module_.constants[id];
  const Scalar scalar = ScalarOf(constant.type);
  if (scalar == Scalar::kF16 && std::isfinite(constant.as_float())) return PrintFloat(id, 'h');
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

void Printer::PrintZero(TypeId type) {
  const core::Type info = module_.types[type];
  if (info.kind == TypeKind::kScalar) return Print(module_.constants.Zero(type));
  PrintType(type);
  if (info.aggregate() || text::IsArrayOfColumns(info)) {
    out_ << "{}";
  } else {
    PrintArguments({{module_.constants.Zero(ScalarType(info.scalar))}});
  }
}

// A struct's padding takes an initializer too.
void Printer::PrintParts(TypeId type, absl::FunctionRef<void(uint32_t)> print_part) {
  const core::Type info = module_.types[type];
  const bool has_braces = info.aggregate() || text::IsArrayOfColumns(info);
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

void Printer::PrintConstantParts(ConstId id) {
  const core::Constant constant = module_.constants[id];
  if (constant.zero != 0) return PrintZero(constant.type);
  if (constant.stored == 1 && module_.types[constant.type].kind == TypeKind::kVector) {
    PrintType(constant.type);
    return PrintArguments({{constant.elements[0]}});
  }
  PrintParts(constant.type,
             [&](uint32_t i) { PrintConstantInitializer(module_.constants.Element(id, i)); });
}

// An array that is indexed, or that is large, is better in constant memory than built each time.
void Printer::PrintComposite(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  const bool is_named =
      !IsFixed(constant.type) && constant.zero == 0 &&
      (needed == Precedence::kPostfix || module_.types[constant.type].size > kMaxInlineBytes);
  if (!is_named) return PrintConstantParts(id);
  PrintDeclared(constant_names_[id], Symbol::kNone, "table", [&] {
    out_ << "constant ";
    PrintVariable(constant.type, constant_names_[id], 0);
    out_ << " = ";
    PrintConstantParts(id);
  });
}

// A function constant has no default, so a second constant chooses between the two.
void Printer::PrintFunctionConstant(core::OverrideId id) {
  const core::Override& node = module_.override_at(id);
  PrintDeclared(function_constants_[id], node.name, "setting", [&] {
    const Name given = names_.AddGlobal(Symbol::kNone, "given");
    out_ << "constant ";
    PrintVariable(node.type, given, 0);
    out_ << " [[function_constant(" << node.id.value_or(0) << ")]];\nconstant ";
    PrintVariable(node.type, function_constants_[id], 0);
    out_ << " = is_function_constant_defined(" << given << ") ? " << given << " : ";
    Print(node.operands[0], Precedence::kLogical);
  });
}

}  // namespace umber::msl::writer
