// Prints literals and composite constants.
#include <bit>
#include <charconv>
#include <cmath>
#include <string>

#include "base/budget.h"
#include "glsl/writer/printer.h"
#include "glsl/writer/reserved_words.h"

namespace umber::glsl::writer {
namespace {

using core::Scalar;
using core::TypeKind;

// A larger constant has a name wherever it is used, since constants that share their parts can be
// exponentially large when written out.
constexpr uint32_t kMaxInlineBytes = 256;
constexpr uint32_t kMaxListedZeros = 16;

}  // namespace

void Printer::PrintConstant(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  const bool is_scalar = constant.stored == 0 && IsFixed(constant.type);
  return is_scalar ? PrintScalar(constant, id, needed) : PrintComposite(id, false);
}

void Printer::PrintConstantInitializer(ConstId id) {
  const bool is_fixed = IsFixed(module_.constants.TypeOf(id));
  return is_fixed ? PrintConstant(id, Precedence::kAny) : PrintComposite(id, true);
}

void Printer::PrintZero(TypeId type) {
  if (module_.types[type].Has(core::kHasForeign)) return PrintType(type);  // It is refused.
  PrintConstantInitializer(module_.constants.Zero(type));
}

void Printer::PrintScalar(const core::Constant& constant, ConstId id, Precedence needed) {
  if (constant.type == core::kBool) {
    out_ << (constant.as_bool() ? "true" : "false");
    return;
  }
  // The lowest int is printed as a difference.
  const bool is_lowest = constant.type == core::kI32 && constant.as_int() == INT32_MIN;
  const Parentheses parentheses(out_, is_lowest ? Precedence::kAny : Precedence::kUnary, needed);
  if (constant.type == core::kU32) {
    out_ << static_cast<uint32_t>(constant.bits) << 'u';
  } else if (constant.type == core::kI32) {
    PrintInt(constant.as_int());
  } else if (constant.type == core::kF32 && std::isfinite(constant.as_float())) {
    PrintFloat(id);
  } else {
    PrintOddFloat(constant);
  }
}

// Prints an infinity, a NaN or a double. Printing the type refuses any other number.
UMBER_NOINLINE void Printer::PrintOddFloat(const core::Constant& constant) {
  const double value = constant.as_float();
  PrintType(constant.type);
  out_ << '(';
  if (std::isfinite(value)) {
    char text[32];
    const char* end = std::to_chars(text, std::end(text), value, std::chars_format::scientific).ptr;
    out_ << std::string_view(text, end) << "lf";
  } else {
    out_ << "uintBitsToFloat(" << std::bit_cast<uint32_t>(static_cast<float>(value)) << "u)";
  }
  out_ << ')';
}

UMBER_NOINLINE void Printer::PrintComposite(ConstId id, bool is_initializer) {
  const core::Constant constant = module_.constants[id];
  const core::Type type = module_.types[constant.type];
  if (type.aggregate()) {
    const bool is_small = type.size != 0 ? type.size <= kMaxInlineBytes
                                         : type.depth <= 2 && type.count <= kMaxListedZeros;
    if (is_small && (is_initializer || constant.zero != 0)) return PrintElements(id);
    const NamedConstant named = DeclareConstant(id);
    out_ << named.name << (named.is_function ? "()" : "");
    long_zeros_printed_ += named.is_function;
  } else if (type.kind == TypeKind::kVector ? constant.stored == 1
                                            : constant.zero != 0 && IsFloat(type.scalar)) {
    // One scalar fills a vector, or a matrix's diagonal.
    PrintType(constant.type);
    out_ << '(';
    PrintConstant(module_.constants.Element(constant.elements[0], 0), Precedence::kAny);
    out_ << ')';
  } else {
    PrintElements(id);
  }
}

void Printer::PrintElements(ConstId id) {
  const TypeId type = module_.constants.TypeOf(id);
  const uint32_t count = module_.types[type].count;
  PrintType(type);
  out_ << (count == 0 ? "(0" : "(");
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_ << ", ";
    PrintConstantInitializer(module_.constants.Element(id, i));
  }
  out_ << ')';
}

Printer::NamedConstant Printer::DeclareConstant(ConstId id) {
  NamedConstant& named = constants_[id];
  if (named.name) return named;
  const core::Constant constant = module_.constants[id];
  const core::Type type = module_.types[constant.type];
  named.name = names_.AddGlobal(Symbol::kNone, constant.zero != 0 ? "zero" : "constant");
  if (!CheckOutputSize(declarations_.size(), options_.limits, diagnostics_)) return named;

  const size_t start = out_.size();
  const uint32_t long_zeros = long_zeros_printed_;
  const bool repeats = type.kind == TypeKind::kArray && constant.stored == 1 &&
                       type.count > kMaxListedZeros && MayBeLongZero(type);
  if (repeats) {
    const Name all = names_.AddGlobal(Symbol::kNone, "elements");
    const Name index = names_.AddGlobal(Symbol::kNone, "element");
    PrintVariable(constant.type, all, 0);
    out_ << ";\n  for (int " << index << " = 0; " << index << " < " << type.count << "; ++" << index
         << ") " << all << '[' << index << "] = ";
    PrintConstantInitializer(constant.elements[0]);
    out_ << ";\n  return " << all;
  } else {
    PrintElements(id);
  }
  named.is_function = repeats || long_zeros != long_zeros_printed_;
  const std::string value(out_.From(start));
  out_.Truncate(start);

  if (named.is_function) {
    out_ << '\n';
    PrintType(constant.type);
    out_ << ' ' << named.name << "() {\n  " << (repeats ? "" : "return ") << value << ";\n}\n";
  } else {
    out_ << "\nconst ";
    PrintVariable(constant.type, named.name, 0);
    out_ << " = " << value << ";\n";
  }
  MoveToDeclarations(start);
  return named;
}

// It is a macro, which the application may define after the first line.
void Printer::PrintSpecializationConstant(core::OverrideId id) {
  const core::Override& node = module_.override_at(id);
  Name& name = specialization_names_[id];
  if (!name) {
    name = names_.AddGlobal(node.name, "constant");
    const uint32_t number = node.id.value_or(0);
    const size_t start = out_.size();
    out_ << "\n#ifndef " << kMacroPrefix << number << "\n#define " << kMacroPrefix << number << ' ';
    Print(node.operands[0]);
    out_ << "\n#endif\nconst ";
    PrintVariable(node.type, name, 0);
    out_ << " = ";
    PrintType(node.type);
    out_ << '(' << kMacroPrefix << number << ");\n";
    MoveToDeclarations(start);
  }
  out_ << name;
}

}  // namespace umber::glsl::writer
