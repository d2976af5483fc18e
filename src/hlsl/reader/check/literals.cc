#include "hlsl/reader/check/literals.h"

#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "core/constant/float16.h"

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

Number FloatNumber(Basic basic, double value) { return {basic, std::bit_cast<uint64_t>(value)}; }

double AsDouble(Number number) {
  if (IsFloat(number.basic)) return std::bit_cast<double>(number.bits);
  if (IsUnsigned(number.basic)) return static_cast<double>(number.bits);
  return static_cast<double>(static_cast<int64_t>(number.bits));
}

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

template <typename T>
std::optional<Number> Compare(Operator op, T a, T b) {
  switch (op) {
    case Operator::kEqual: return Number{Basic::kBool, a == b};
    case Operator::kNotEqual: return Number{Basic::kBool, a != b};
    case Operator::kLess: return Number{Basic::kBool, a < b};
    case Operator::kLessEqual: return Number{Basic::kBool, a <= b};
    case Operator::kGreater: return Number{Basic::kBool, a > b};
    case Operator::kGreaterEqual: return Number{Basic::kBool, a >= b};
    default: return std::nullopt;
  }
}

std::optional<Number> ApplyToFloats(Operator op, double a, double b) {
  switch (op) {
    case Operator::kAdd: return FloatNumber(Basic::kLiteralFloat, a + b);
    case Operator::kSubtract: return FloatNumber(Basic::kLiteralFloat, a - b);
    case Operator::kMultiply: return FloatNumber(Basic::kLiteralFloat, a * b);
    case Operator::kDivide: return FloatNumber(Basic::kLiteralFloat, a / b);
    case Operator::kRemainder: return FloatNumber(Basic::kLiteralFloat, std::fmod(a, b));
    default: return Compare(op, a, b);
  }
}

std::optional<Number> ApplyToIntegers(Operator op, uint64_t a, uint64_t b) {
  const auto signed_a = static_cast<int64_t>(a);
  const auto signed_b = static_cast<int64_t>(b);
  const auto result = [](uint64_t bits) { return Number{Basic::kLiteralInt, bits}; };
  switch (op) {
    case Operator::kAdd: return result(a + b);
    case Operator::kSubtract: return result(a - b);
    case Operator::kMultiply: return result(a * b);
    case Operator::kDivide:
      if (b == 0) return std::nullopt;
      return result(signed_b == -1 ? 0 - a : signed_a / signed_b);
    case Operator::kRemainder:
      if (b == 0) return std::nullopt;
      return result(signed_b == -1 ? 0 : signed_a % signed_b);
    case Operator::kShiftLeft: return result(a << b % 64);
    case Operator::kShiftRight: return result(signed_a >> b % 64);
    case Operator::kAnd: return result(a & b);
    case Operator::kOr: return result(a | b);
    case Operator::kXor: return result(a ^ b);
    default: return Compare(op, signed_a, signed_b);
  }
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

uint64_t ConvertNumber(Number number, Basic to) {
  const core::Scalar scalar = ScalarOf(to);
  if (to == Basic::kBool) return AsDouble(number) != 0 ? 1 : 0;
  if (IsFloat(to)) return std::bit_cast<uint64_t>(core::NearestFloat(scalar, AsDouble(number)));

  uint64_t bits = number.bits;
  if (IsFloat(number.basic)) {
    const core::FloatRange range = core::SharedRange(core::Scalar::kF64, scalar);
    const double value = std::fmin(std::fmax(AsDouble(number), range.low), range.high);
    bits = value < 0 ? static_cast<int64_t>(value) : static_cast<uint64_t>(value);
  }
  const uint32_t spare = 64 - BitWidth(scalar);
  return IsUnsigned(to) ? bits << spare >> spare : static_cast<int64_t>(bits << spare) >> spare;
}

std::optional<Number> ApplyToLiteral(Operator op, Number operand) {
  if (op == Operator::kNot) return Number{Basic::kBool, AsDouble(operand) == 0};
  if (!IsFloat(operand.basic)) {
    return Number{operand.basic, op == Operator::kNegate ? 0 - operand.bits : ~operand.bits};
  }
  if (op != Operator::kNegate) return std::nullopt;
  return FloatNumber(operand.basic, -AsDouble(operand));
}

std::optional<Number> ApplyToLiterals(Operator op, Number a, Number b) {
  if (IsFloat(a.basic) || IsFloat(b.basic)) return ApplyToFloats(op, AsDouble(a), AsDouble(b));
  return ApplyToIntegers(op, a.bits, b.bits);
}

}  // namespace umber::hlsl::reader
