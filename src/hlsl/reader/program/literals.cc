#include "hlsl/reader/program/literals.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/escaping.h"
#include "core/constant/components.h"

namespace umber::hlsl::reader {
namespace {

struct FloatSuffix {
  std::string_view text;
  Basic basic;
};

constexpr FloatSuffix kFloatSuffixes[] = {
    {"f", Basic::kFloat},   {"h", Basic::kHalf},   {"l", Basic::kDouble},
    {"f32", Basic::kFloat}, {"f16", Basic::kHalf}, {"f64", Basic::kDouble},
};

Number FloatNumber(Basic basic, double value) { return {basic, core::AsComponent(value)}; }

std::optional<Number> ParseFloat(std::string_view text, bool has_literal_types) {
  constexpr std::string_view kInfinity = "1.#INF";
  double value = std::numeric_limits<double>::infinity();
  size_t length = kInfinity.size();
  if (!text.starts_with(kInfinity)) {
    const absl::from_chars_result result =
        absl::from_chars(text.data(), text.data() + text.size(), value);
    if (result.ec != std::errc() && value != 0) value = std::numeric_limits<double>::infinity();
    length = result.ptr - text.data();
  }
  const std::string_view suffix = text.substr(length);
  if (suffix.empty()) {
    return FloatNumber(has_literal_types ? Basic::kLiteralFloat : Basic::kFloat, value);
  }
  const char letter = absl::ascii_tolower(suffix[0]);
  for (const FloatSuffix& row : kFloatSuffixes) {
    if (letter == row.text[0] && suffix.substr(1) == row.text.substr(1))
      return FloatNumber(row.basic, value);
  }
  return std::nullopt;
}

Basic IntegerBasic(uint64_t value, bool is_unsigned, bool is_wide, bool is_decimal) {
  const bool may_be_unsigned = is_unsigned || !is_decimal;
  if (!is_wide && !is_unsigned && value <= INT32_MAX) return Basic::kInt;
  if (!is_wide && may_be_unsigned && value <= UINT32_MAX) return Basic::kUint;
  return is_unsigned || value > INT64_MAX ? Basic::kUint64 : Basic::kInt64;
}

}  // namespace

std::optional<Number> ParseNumber(std::string_view text, bool has_literal_types) {
  int base = 10;
  size_t prefix = 0;
  if (text.size() > 1 && text[0] == '0') {
    const char letter = absl::ascii_tolower(text[1]);
    base = letter == 'x' ? 16 : letter == 'b' ? 2 : 8;
    prefix = base == 8 ? 0 : 2;
  }
  for (const char c : text) {
    const bool is_exponent = absl::ascii_tolower(c) == (base == 16 ? 'p' : 'e');
    if (c == '.' || is_exponent) return ParseFloat(text, has_literal_types);
  }

  uint64_t value = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data() + prefix, end, value, base);
  if (result.ec != std::errc()) return std::nullopt;
  if (result.ptr == end && has_literal_types) return Number{Basic::kLiteralInt, value};

  int unsigneds = 0;
  int longs = 0;
  for (const char* at = result.ptr; at != end; ++at) {
    const char letter = absl::ascii_tolower(*at);
    if (letter != 'u' && letter != 'l') {
      // DXC takes `1f` and `1h` as floats.
      return base == 10 ? ParseFloat(text, has_literal_types) : std::nullopt;
    }
    ++(letter == 'u' ? unsigneds : longs);
  }
  if (unsigneds > 1 || longs > 2) return std::nullopt;
  // Before HLSL 202x, `long` has 32 bits.
  const bool is_wide = longs > (has_literal_types ? 1 : 0);
  const bool is_decimal = base == 10 && !has_literal_types;
  return Number{IntegerBasic(value, unsigneds != 0, is_wide, is_decimal), value};
}

std::optional<uint8_t> ParseCharacter(std::string_view quoted) {
  std::string bytes;
  const bool is_valid = absl::CUnescape({quoted.data() + 1, quoted.size() - 2}, &bytes);
  return is_valid && bytes.size() == 1 ? std::optional<uint8_t>(bytes[0]) : std::nullopt;
}

uint64_t ConvertNumber(Number number, Basic to) {
  const core::Scalar from = IsFloat(number.basic) ? core::Scalar::kF64 : ScalarOf(number.basic);
  core::EvalStatus ignored = core::EvalStatus::kOk;
  return ConvertComponent(from, ScalarOf(to), number.bits, ignored);
}

std::optional<Number> ApplyToLiterals(core::Op op, Number a, Number b) {
  const bool has_floats = IsFloat(a.basic) || IsFloat(b.basic);
  const Basic basic = has_floats ? Basic::kLiteralFloat : Basic::kLiteralInt;
  const Basic result = IsComparison(op) ? Basic::kBool : basic;
  core::EvalStatus status = core::EvalStatus::kOk;
  if (!has_floats) {
    const uint64_t bits =
        EvaluateIntegerComponent(op, core::Scalar::kI64, {a.bits, b.bits}, status);
    if (status == core::EvalStatus::kDivisionByZero) return std::nullopt;
    return Number{result, bits};
  }
  if (NeedsIntegers(op)) return std::nullopt;
  const core::ComponentOperands in = {ConvertNumber(a, basic), ConvertNumber(b, basic)};
  // Unlike the IR's remainder, a literal's is exact.
  if (op == core::Op::kRem)
    return FloatNumber(basic, std::fmod(core::AsFloat(in[0]), core::AsFloat(in[1])));
  return Number{result, EvaluateFloatComponent(op, core::Scalar::kF64, in, status)};
}

Basic DefaultBasic(const Expr& literal) {
  if (IsFloat(literal.type->basic)) return Basic::kFloat;
  if (literal.kind == ExprKind::kConstant) {
    const auto value = static_cast<int64_t>(literal.literal_bits);
    if (value >= INT32_MIN && value <= INT32_MAX) return Basic::kInt;
    return literal.literal_bits <= UINT32_MAX ? Basic::kUint : Basic::kInt64;
  }
  Basic basic = Basic::kInt;
  for (const Expr* operand : literal.operands) {
    if (IsLiteral(operand->type->basic)) basic = std::max(basic, DefaultBasic(*operand));
  }
  return basic;
}

}  // namespace umber::hlsl::reader
