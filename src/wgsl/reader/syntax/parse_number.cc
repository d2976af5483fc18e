// The values of numeric literals.
#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>
#include <optional>

#include "absl/strings/charconv.h"
#include "base/concat.h"
#include "core/constant/constants.h"
#include "core/constant/float16.h"
#include "wgsl/language/type_names.h"
#include "wgsl/reader/syntax/parser.h"

namespace umber::wgsl::reader {
namespace {

using core::Scalar;

struct Literal {
  enum class Fault : uint8_t { kNone, kTooLarge, kInexact };

  Scalar scalar;
  Fault fault = Fault::kNone;
  uint64_t bits = 0;  // As in core::Constant.
};

bool IsHex(std::string_view text) { return text.size() > 2 && (text[1] == 'x' || text[1] == 'X'); }

// The digits from the first that is not zero to the last.
size_t CountSignificantHexDigits(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_of("pP")).substr(2);
  const size_t first = digits.find_first_not_of("0.");
  if (first == std::string_view::npos) return 0;
  const std::string_view significant =
      digits.substr(first, digits.find_last_not_of("0.") + 1 - first);
  return significant.size() - std::ranges::count(significant, '.');
}

Literal ReadInteger(std::string_view text) {
  Literal literal{Scalar::kAbstractInt};
  uint64_t highest = std::numeric_limits<int64_t>::max();
  if (text.back() == 'i') {
    literal.scalar = Scalar::kI32;
    highest = std::numeric_limits<int32_t>::max();
  } else if (text.back() == 'u') {
    literal.scalar = Scalar::kU32;
    highest = std::numeric_limits<uint32_t>::max();
  }
  const char* end = text.data() + text.size();
  const std::from_chars_result result =
      IsHex(text) ? std::from_chars(text.data() + 2, end, literal.bits, 16)
                  : std::from_chars(text.data(), end, literal.bits);
  if (result.ec != std::errc() || literal.bits > highest) literal.fault = Literal::Fault::kTooLarge;
  return literal;
}

Literal ReadFloat(std::string_view text) {
  // On overflow this gives the largest double, and on underflow zero.
  double value = 0;
  const absl::from_chars_result result =
      absl::from_chars(text.data(), text.data() + text.size(), value);
  const bool too_large = result.ec != std::errc() && value != 0;

  Literal literal{Scalar::kAbstractFloat};
  if (result.ptr != text.data() + text.size()) {
    literal.scalar = text.back() == 'h' ? Scalar::kF16 : Scalar::kF32;
  }
  const std::optional<double> rounded =
      literal.scalar == Scalar::kAbstractFloat ? value : core::RoundToFloat(literal.scalar, value);
  if (too_large || !rounded) {
    literal.fault = Literal::Fault::kTooLarge;
    return literal;
  }
  literal.bits = std::bit_cast<uint64_t>(*rounded);

  if (literal.scalar != Scalar::kAbstractFloat && IsHex(text)) {
    // More digits than any f32 has could already have been rounded away in the double.
    constexpr size_t kMaxDigits = 7;
    const size_t digits = CountSignificantHexDigits(text);
    if (*rounded != value || digits > kMaxDigits || (value == 0 && digits != 0)) {
      literal.fault = Literal::Fault::kInexact;
    }
  }
  return literal;
}

}  // namespace

// Its ConstId, or zero after an error.
UMBER_NOINLINE uint32_t Parser::ReadNumber(Token token) {
  const std::string_view text(text_.data() + token.begin(), token.length());
  const Literal literal = token.kind() == TokenKind::kInteger ? ReadInteger(text) : ReadFloat(text);
  if (literal.scalar == Scalar::kF16 && !syntax_.extensions.Has(Extension::kF16)) {
    diagnostics_.Error(SpanOf(token),
                       "the suffix 'h' needs 'enable f16;' at the top of the module");
    return 0;
  }
  if (literal.fault != Literal::Fault::kNone) {
    const bool too_large = literal.fault == Literal::Fault::kTooLarge;
    diagnostics_.Error(SpanOf(token),
                       Concat("this number is ", too_large ? "too large for '" : "not exact in '",
                              ScalarName(literal.scalar), "'"));
    return 0;
  }
  return Index(constants_.FromBits(literal.scalar, literal.bits));
}

}  // namespace umber::wgsl::reader
