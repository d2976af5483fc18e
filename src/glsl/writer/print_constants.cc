// Prints literals and composite constants.
#include <bit>
#include <charconv>
#include <cmath>
#include <string>

#include "base/budget.h"
#include "glsl/writer/printer.h"

namespace umber::glsl::writer {
namespace {

constexpr uint32_t kMaxListedZeros = 16;

}  // namespace

bool Printer::IsSmallAggregate(const core::Type& type) {
  if (!type.aggregate()) return false;
  return type.size != 0 ? type.size <= kMaxInlineBytes
                        : type.depth <= 2 && type.count <= kMaxListedZeros;
}

void Printer::PrintConstantInitializer(ConstId id) {
  const TypeId type = module_.constants.TypeOf(id);
  if (!IsFixed(type) && IsSmallAggregate(module_.types[type])) return PrintConstructor(id);
  PrintConstant(id, Precedence::kAny);
}

void Printer::PrintZero(TypeId type) {
  if (module_.types[type].Has(core::kHasForeign)) return PrintType(type);  // It is refused.
  PrintConstantInitializer(module_.constants.Zero(type));
}

// Prints an infinity, a NaN or a double. Printing the type refuses any other number.
void Printer::PrintOddNumber(ConstId id) {
  const double value = module_.constants[id].as_float();
  PrintType(module_.constants.TypeOf(id));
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

void Printer::PrintComposite(ConstId id, Precedence /*needed*/) {
  const core::Constant constant = module_.constants[id];
  const core::Type type = module_.types[constant.type];
  if (type.aggregate()) {
    if (constant.zero != 0 && IsSmallAggregate(type)) return PrintConstructor(id);
    const NamedConstant named = DeclareConstant(id);
    out_ << named.name << (named.is_function ? "()" : "");
    long_zeros_printed_ += named.is_function;
  } else if (type.kind == TypeKind::kVector ? constant.stored == 1
                                            : constant.zero != 0 && !text::IsArrayOfColumns(type)) {
    // One scalar fills a vector, or a matrix's diagonal.
    PrintType(constant.type);
    PrintArguments({{module_.constants.Element(constant.elements[0], 0)}});
  } else {
    PrintConstructor(id);
  }
}

void Printer::PrintConstructor(ConstId id) {
  const TypeId type = module_.constants.TypeOf(id);
  PrintType(type);
  out_ << (module_.types[type].count == 0 ? "(0" : "(");
  PrintElements(id);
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
    PrintConstructor(id);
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
  PrintDeclared(name, node.name, "constant", [&] {
    const uint32_t number = node.id.value_or(0);
    out_ << "#ifndef " << kMacroPrefix << number << "\n#define " << kMacroPrefix << number << ' ';
    Print(node.operands[0]);
    out_ << "\n#endif\nconst ";
    PrintVariable(node.type, name, 0);
    out_ << " = ";
    PrintType(node.type);
    out_ << '(' << kMacroPrefix << number << ')';
  });
}

}  // namespace umber::glsl::writer
