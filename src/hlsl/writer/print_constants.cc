// Prints literals and composite constants.
#include <bit>
#include <charconv>
#include <cmath>

#include "base/compiler.h"
#include "hlsl/writer/printer.h"

namespace umber::hlsl::writer {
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
  // A number is not a postfix expression: `1.x` would not parse.
  const Parentheses parentheses(out_, Precedence::kUnary, needed);
  if (scalar == Scalar::kU32) {
    out_ << static_cast<uint32_t>(constant.bits) << 'u';
  } else if (scalar == Scalar::kI32) {
    if (constant.as_int() == INT32_MIN) return PrintTyped(id);
    PrintInt(constant.as_int());
  } else if ((scalar == Scalar::kF32 || scalar == Scalar::kF16) &&
             std::isfinite(constant.as_float())) {
    if (scalar == Scalar::kF16) Require16BitTypes();
    PrintFloat(id, scalar == Scalar::kF16 ? 'h' : 'f');
  } else if (IsFloat(scalar)) {
    PrintFloatBits(constant);
  } else if (BitWidth(scalar) == 16) {
    PrintType(constant.type);
    out_ << '(';
    PrintInt(constant.as_int());
    out_ << ')';
  } else {
    RequireShaderModel(HlslShaderModel::k6_0, "a 64-bit integer");
    out_ << (IsSigned(scalar) ? "int64_t(" : "uint64_t(");
    out_.AppendNumber(constant.bits) << "ull)";
  }
}

// Prints an infinity, a NaN or a double.
void Printer::PrintFloatBits(const core::Constant& constant) {
  const double value = constant.as_float();
  if (ScalarOf(constant.type) != Scalar::kF64) {
    PrintType(constant.type);
    out_ << "(asfloat(" << std::bit_cast<uint32_t>(static_cast<float>(value)) << "u))";
  } else if (std::isfinite(value)) {
    char text[32];
    const char* end = std::to_chars(text, std::end(text), value, std::chars_format::scientific).ptr;
    out_ << std::string_view(text, end) << 'L';
  } else {
    out_ << "asdouble(" << static_cast<uint32_t>(constant.bits) << "u, "
         << static_cast<uint32_t>(constant.bits >> 32) << "u)";
  }
}

void Printer::PrintZero(TypeId type) {
  out_ << '(';
  PrintType(type);
  PrintDimensions(type);
  out_ << ")0";
}

void Printer::PrintConstant(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  const bool is_scalar = constant.stored == 0 && IsFixed(constant.type);
  return is_scalar ? PrintScalar(id, needed) : PrintComposite(id, needed);
}

UMBER_NOINLINE void Printer::PrintComposite(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  const core::Type type = module_.types[constant.type];
  const bool is_aggregate = type.aggregate();
  if (is_aggregate && (constant.zero == 0 || needed == Precedence::kPostfix)) {
    const Name name = DeclareConstant(id);
    out_ << name;
  } else if (is_aggregate || (type.kind == TypeKind::kMatrix && constant.zero != 0)) {
    const Parentheses parentheses(out_, Precedence::kUnary, needed);
    PrintZero(constant.type);
  } else if (type.kind == TypeKind::kVector && constant.stored == 1) {
    PrintCast(constant.type, constant.elements[0], needed);
  } else {
    PrintType(constant.type);
    out_ << '(';
    for (uint32_t i = 0; i < type.count; ++i) {
      if (i != 0) out_ << ", ";
      PrintConstant(module_.constants.Element(id, i), Precedence::kAny);
    }
    out_ << ')';
  }
}

void Printer::PrintConstantElements(ConstId id) {
  const uint32_t count = module_.types[module_.constants.TypeOf(id)].count;
  out_ << '{';
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_ << ", ";
    PrintConstantInitializer(module_.constants.Element(id, i));
  }
  out_ << '}';
}

void Printer::PrintConstantInitializer(ConstId id) {
  const core::Constant constant = module_.constants[id];
  if (!IsFixed(constant.type) && constant.zero == 0) {
    const core::Type type = module_.types[constant.type];
    const bool is_small = type.size != 0 ? type.size <= kMaxInlineBytes : type.depth <= 2;
    if (type.aggregate() && is_small) {
      return PrintConstantElements(id);
    }
  }
  PrintConstant(id, Precedence::kAny);
}

// An array or a struct has no form as an expression, so it gets a name at file scope.
Name Printer::DeclareConstant(ConstId id) {
  if (constant_names_[id]) return constant_names_[id];

  const Name name = constant_names_[id] = names_.AddGlobal(Symbol::kNone, "constant");
  const core::Constant constant = module_.constants[id];
  const size_t start = out_.size();
  out_ << "\nstatic const ";
  PrintVariable(constant.type, name, 0);
  out_ << " = ";
  if (constant.zero != 0) {
    PrintConstant(id, Precedence::kAny);
  } else {
    PrintConstantElements(id);
  }
  out_ << ";\n";
  MoveToDeclarations(start);
  return name;
}

}  // namespace umber::hlsl::writer
