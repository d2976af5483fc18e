// Prints literals and composite constants.
#include <bit>
#include <charconv>
#include <cmath>

#include "hlsl/writer/printer.h"

namespace umber::hlsl::writer {

void Printer::PrintOddNumber(ConstId id) {
  const core::Constant constant = module_.constants[id];
  const Scalar scalar = ScalarOf(constant.type);
  const double value = constant.as_float();
  if (scalar == Scalar::kF16 && std::isfinite(value)) {
    Require16BitTypes();
    PrintFloat(id, 'h');
  } else if (scalar == Scalar::kF64 && std::isfinite(value)) {
    char text[32];
    const char* end = std::to_chars(text, std::end(text), value, std::chars_format::scientific).ptr;
    out_ << std::string_view(text, end) << 'L';
  } else if (scalar == Scalar::kF64) {
    out_ << "asdouble(" << static_cast<uint32_t>(constant.bits) << "u, "
         << static_cast<uint32_t>(constant.bits >> 32) << "u)";
  } else {
    PrintType(constant.type);
    if (IsFloat(scalar)) {
      out_ << "(asfloat(" << std::bit_cast<uint32_t>(static_cast<float>(value)) << "u))";
    } else if (BitWidth(scalar) == 16) {
      (out_ << '(').AppendNumber(constant.as_int()) << ')';
    } else {
      (out_ << '(').AppendNumber(constant.bits) << "ull)";
    }
  }
}

void Printer::PrintZero(TypeId type) {
  out_ << '(';
  PrintType(type);
  PrintDimensions(type);
  out_ << ")0";
}

void Printer::PrintComposite(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  const core::Type type = module_.types[constant.type];
  const bool is_aggregate = type.aggregate();
  if (is_aggregate && (constant.zero == 0 || needed == Precedence::kPostfix)) {
    // An array or a struct has no form as an expression, so it gets a name at file scope.
    PrintDeclared(constant_names_[id], Symbol::kNone, "constant", [&] {
      out_ << "static const ";
      PrintVariable(constant.type, constant_names_[id], 0);
      out_ << " = ";
      constant.zero != 0 ? PrintZero(constant.type) : PrintBraced(id);
    });
  } else if (is_aggregate || (type.kind == TypeKind::kMatrix && constant.zero != 0)) {
    const Parentheses parentheses(out_, Precedence::kUnary, needed);
    PrintZero(constant.type);
  } else if (type.kind == TypeKind::kVector && constant.stored == 1) {
    PrintCast(constant.type, constant.elements[0], needed);
  } else {
    PrintType(constant.type);
    out_ << '(';
    PrintElements(id);
    out_ << ')';
  }
}

void Printer::PrintBraced(ConstId id) {
  out_ << '{';
  PrintElements(id);
  out_ << '}';
}

void Printer::PrintConstantInitializer(ConstId id) {
  const core::Constant constant = module_.constants[id];
  if (!IsFixed(constant.type) && constant.zero == 0) {
    const core::Type type = module_.types[constant.type];
    const bool is_small = type.size != 0 ? type.size <= kMaxInlineBytes : type.depth <= 2;
    if (type.aggregate() && is_small) return PrintBraced(id);
  }
  PrintConstant(id, Precedence::kAny);
}

}  // namespace umber::hlsl::writer
