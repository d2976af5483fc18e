// Prints literals and composite constants. An i32 or an f32 has no suffix, since an abstract number
// becomes one of those wherever nothing else gives it a type.
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "absl/strings/charconv.h"
#include "base/budget.h"
#include "wgsl/writer/printer.h"

namespace umber::wgsl::writer {
namespace {

// A larger constant has a name, since constants that share their parts can be exponentially large
// when written out.
constexpr uint32_t kMaxUnnamedBytes = 64;

// Whether a float's shortest digits stand for it even if they are first rounded to a double. Near
// the largest float they may be too large, and among tiny ones they may round twice.
bool IsOrdinary(double value) {
  const double magnitude = std::abs(value);
  return magnitude < 1e38 && (magnitude > 1e-25 || magnitude == 0);
}

}  // namespace

void Printer::PrintConstant(ConstId id, Precedence needed) {
  const core::Constant constant = module_.constants[id];
  if (constant.stored != 0 || !IsFixed(constant.type)) return PrintComposite(id, needed);
  const text::Parentheses parentheses(
      out_, constant.as_int() < 0 ? Precedence::kUnary : Precedence::kPostfix, needed);
  switch (const Scalar scalar = ScalarOf(constant.type)) {
    case Scalar::kBool: out_ << (constant.as_bool() ? "true" : "false"); break;
    case Scalar::kU32: out_ << static_cast<uint32_t>(constant.bits) << 'u'; break;
    case Scalar::kI32: out_.AppendNumber(constant.as_int()); break;
    case Scalar::kF16: extensions_.Add(Extension::kF16); [[fallthrough]];
    case Scalar::kF32:
      if (!IsOrdinary(constant.as_float())) return PrintOddNumber(id);
      return PrintFloat(id, scalar == Scalar::kF16 ? 'h' : '\0');
    default:
      PrintType(constant.type);
      out_ << '(' << static_cast<uint32_t>(constant.bits) << "u, "
           << static_cast<uint32_t>(constant.bits >> 32) << "u)";
  }
}

// No const-expression may be an infinity or a NaN, so a function makes one as the shader runs.
UMBER_NOINLINE void Printer::PrintOddNumber(ConstId id) {
  const core::Constant constant = module_.constants[id];
  const auto value = static_cast<float>(constant.as_float());
  if (std::isfinite(value)) {
    char digits[32];
    const char* end = std::to_chars(digits, std::end(digits), value).ptr;
    double read = 0;
    absl::from_chars(digits, end, read);
    if (std::abs(read) > std::numeric_limits<float>::max() || static_cast<float>(read) != value) {
      end = std::to_chars(digits, std::end(digits), constant.as_float()).ptr;
    }
    out_ << std::string_view(digits, end);
    return;
  }
  if (function_ == nullptr) Lacks({"an infinity or a NaN as a default", "use the largest float"});
  if (!from_bits_) {
    from_bits_ = names_.AddGlobal(Symbol::kNone, "float_from_bits");
    declarations_ << "\nfn " << from_bits_
                  << "(bits: u32) -> f32 {\n  return bitcast<f32>(bits);\n}\n";
  }
  const bool is_half = constant.type == core::kF16;
  out_ << (is_half ? "f16(" : "") << from_bits_ << '(' << std::bit_cast<uint32_t>(value)
       << (is_half ? "u))" : "u)");
}

UMBER_NOINLINE void Printer::PrintComposite(ConstId id, Precedence /*needed*/) {
  const core::Constant constant = module_.constants[id];
  const core::Type type = module_.types[constant.type];
  const bool is_small = type.size != 0 ? type.size <= kMaxUnnamedBytes : type.depth < 2;
  if (!type.aggregate() || is_small || (constant.zero != 0 && HasName(constant.type))) {
    return PrintParts(id);
  }
  if (!is_from_wgsl_ && !finite_constants_.IsFinite(id)) return PrintParts(id);
  PrintDeclared(constant_names_[id], Symbol::kNone, "table", [&] {
    out_ << "const " << constant_names_[id] << " = ";
    PrintParts(id);
  });
}

void Printer::PrintParts(ConstId id) {
  const core::Constant constant = module_.constants[id];
  const core::Type type = module_.types[constant.type];
  if (type.kind == TypeKind::kStruct && !HasName(constant.type)) {
    return PrintResult(id, module_.types.StructOf(constant.type).result);
  }
  PrintConstructor(constant.type);
  uint32_t count = type.count;
  if (type.kind == TypeKind::kVector) {
    if (constant.stored == 1) count = 1;
  } else if (constant.zero != 0 && HasName(constant.type)) {
    count = 0;
  }
  out_ << '(';
  for (uint32_t i = 0; i < count; ++i) {
    if (type.aggregate() && !CheckOutputSize(out_.size(), options_.limits, diagnostics_)) return;
    if (i != 0) out_ << ", ";
    PrintConstant(module_.constants.Element(id, i), Precedence::kAny);
  }
  out_ << ')';
}

// Only a call gives such a struct, so this finds the argument.
void Printer::PrintResult(ConstId id, core::ResultStruct result) {
  core::Constants& constants = module_.constants;
  const ConstId fractions = constants.Element(id, 0);
  const ConstId others = constants.Element(id, 1);
  const core::Type type = module_.types[constants.TypeOf(fractions)];
  const bool is_frexp = result == core::ResultStruct::kFrexp;
  ConstId components[4];
  for (uint32_t i = 0; i < type.count; ++i) {
    const double fraction = constants[constants.Element(fractions, i)].as_float();
    const core::Constant other = constants[constants.Element(others, i)];
    components[i] = constants.Float(
        type.scalar, is_frexp ? std::ldexp(fraction, static_cast<int>(other.as_int()))
                              : fraction + other.as_float());
  }
  const Value argument =
      type.count == 1 ? components[0]
                      : constants.Composite(constants.TypeOf(fractions), {components, type.count});
  PrintCall(is_frexp ? "frexp" : "modf", {&argument, 1});
}

}  // namespace umber::wgsl::writer
