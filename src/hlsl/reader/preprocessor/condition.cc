#include "hlsl/reader/preprocessor/condition.h"

#include <charconv>
#include <utility>

#include "absl/strings/escaping.h"
#include "base/concat.h"
#include "hlsl/reader/limits.h"

namespace umber::hlsl::reader {
namespace {

using enum TokenKind;

constexpr int kAnyPrecedence = 0;

struct Number {
  uint64_t bits = 0;
  bool is_unsigned = false;

  int64_t as_signed() const { return static_cast<int64_t>(bits); }
};

constexpr Number Truth(bool value) { return {value ? 1U : 0U}; }

// The divisor is not zero.
Number Divide(TokenKind op, Number a, Number b, bool is_unsigned) {
  const bool quotient = op == kSlash;
  if (is_unsigned) return {quotient ? a.bits / b.bits : a.bits % b.bits, true};
  if (b.as_signed() == -1) return {quotient ? 0 - a.bits : 0};
  return {static_cast<uint64_t>(quotient ? a.as_signed() / b.as_signed()
                                         : a.as_signed() % b.as_signed())};
}

Number Shift(TokenKind op, Number a, Number b) {
  const uint64_t count = std::min<uint64_t>(b.bits, 63);
  if (op == kShiftLeft) return {b.bits > 63 ? 0 : a.bits << count, a.is_unsigned};
  return {a.is_unsigned ? a.bits >> count : static_cast<uint64_t>(a.as_signed() >> count),
          a.is_unsigned};
}

Number Apply(TokenKind op, Number a, Number b) {
  const bool is_unsigned = a.is_unsigned || b.is_unsigned;
  const auto order = is_unsigned ? a.bits <=> b.bits : a.as_signed() <=> b.as_signed();
  switch (op) {
    case kStar: return {a.bits * b.bits, is_unsigned};
    case kSlash:
    case kPercent: return b.bits == 0 ? Number{0, is_unsigned} : Divide(op, a, b, is_unsigned);
    case kPlus: return {a.bits + b.bits, is_unsigned};
    case kMinus: return {a.bits - b.bits, is_unsigned};
    case kShiftLeft:
    case kShiftRight: return Shift(op, a, b);
    case kLess: return Truth(std::is_lt(order));
    case kLessEqual: return Truth(std::is_lteq(order));
    case kGreater: return Truth(std::is_gt(order));
    case kGreaterEqual: return Truth(std::is_gteq(order));
    case kEqualEqual: return Truth(a.bits == b.bits);
    case kNotEqual: return Truth(a.bits != b.bits);
    case kAnd: return {a.bits & b.bits, is_unsigned};
    case kXor: return {a.bits ^ b.bits, is_unsigned};
    case kOr: return {a.bits | b.bits, is_unsigned};
    case kAndAnd: return Truth(a.bits != 0 && b.bits != 0);
    default: return Truth(a.bits != 0 || b.bits != 0);
  }
}

// After an error, it stays at the last token, so that every caller soon returns.
class Evaluator {
 public:
  Evaluator(std::span<const Token> tokens, const Symbols& symbols, const Macros& macros,
            Origins& origins)
      : next_(tokens.data()),
        last_(&tokens.back()),
        symbols_(symbols),
        macros_(macros),
        origins_(origins) {}

  bool Run() {
    const Number value = Expression(kAnyPrecedence, /*live=*/true);
    if (next_ != last_) Fail(*next_, "expected an operator in the condition");
    return !failed_ && value.bits != 0;
  }

 private:
  Number Fail(const Token& token, std::string message) {
    if (!std::exchange(failed_, true))
      origins_.Error(token.kind == kEnd ? *last_ : token, std::move(message));
    next_ = last_;
    return {};
  }

  const Token& Take() { return next_ == last_ ? *last_ : *next_++; }

  void Expect(TokenKind kind) {
    const Token& token = Take();
    if (token.kind != kind) Fail(token, Concat("expected '", Spelling(kind), "' in the condition"));
  }

  // Takes the operators whose precedence is `above` this one. An operand that is not `live` does
  // not decide the result, and may divide by zero.
  Number Expression(int above, bool live) {
    if (depth_ == kMaxConditionDepth) {
      return Fail(*next_,
                  Concat("the condition is nested more than ", kMaxConditionDepth, " deep"));
    }
    ++depth_;
    Number value = Operand(live);
    while (next_->kind == kQuestion ? above == kAnyPrecedence : Precedence(next_->kind) > above) {
      const Token& op = Take();
      const bool is_true = value.bits != 0;
      if (op.kind == kQuestion) {
        value = Choose(is_true, live);
        continue;
      }
      const bool decided = op.kind == (is_true ? kOrOr : kAndAnd);
      const Number rhs = Expression(Precedence(op.kind), live && !decided);
      if (live && rhs.bits == 0 && (op.kind == kSlash || op.kind == kPercent)) {
        Fail(op, "division by zero in the condition");
      }
      value = Apply(op.kind, value, rhs);
    }
    --depth_;
    return value;
  }

  Number Choose(bool condition, bool live) {
    const Number if_true = Expression(kAnyPrecedence, live && condition);
    Expect(kColon);
    const Number if_false = Expression(kAnyPrecedence, live && !condition);
    return {condition ? if_true.bits : if_false.bits, if_true.is_unsigned || if_false.is_unsigned};
  }

  Number Operand(bool live) {
    const Token& token = Take();
    const auto after_prefix = [&] { return Expression(Precedence(kStar), live); };
    switch (token.kind) {
      case kNumber: return Integer(token);
      case kCharacter: return Character(token);
      case kIdentifier:
        return symbols_[token.symbol] == "defined" ? Defined()
                                                   : Truth(symbols_[token.symbol] == "true");
      case kPlus: return after_prefix();
      case kMinus: return Apply(kMinus, {}, after_prefix());
      case kTilde: return Apply(kXor, {~uint64_t{0}}, after_prefix());
      case kBang: return Truth(after_prefix().bits == 0);
      case kOpenParen: {
        const Number value = Expression(kAnyPrecedence, live);
        Expect(kCloseParen);
        return value;
      }
      default: return Fail(token, "expected a value in the condition");
    }
  }

  Number Defined() {
    const bool parenthesized = next_->kind == kOpenParen;
    if (parenthesized) Take();
    const Token& name = Take();
    if (name.kind != kIdentifier) return Fail(name, "expected a macro's name after 'defined'");
    if (parenthesized) Expect(kCloseParen);
    return Truth(macros_.Find(name.symbol) != nullptr);
  }

  Number Integer(const Token& token) {
    std::string_view text = symbols_[token.symbol];
    int base = text[0] == '0' ? 8 : 10;
    if (text.size() > 2 && text[0] == '0' &&
        std::string_view("xXbB").find(text[1]) != std::string_view::npos) {
      base = (text[1] | 0x20) == 'x' ? 16 : 2;
      text.remove_prefix(2);
    }
    Number number;
    const std::from_chars_result read =
        std::from_chars(text.data(), text.data() + text.size(), number.bits, base);
    const std::string_view suffix = text.substr(read.ptr - text.data());
    if (read.ec != std::errc() || suffix.size() > 3 ||
        suffix.find_first_not_of("uUlL") != std::string_view::npos) {
      return Fail(token, "a number in a condition must be an integer that fits in 64 bits");
    }
    number.is_unsigned =
        number.as_signed() < 0 || suffix.find_first_of("uU") != std::string_view::npos;
    return number;
  }

  Number Character(const Token& token) {
    const std::string_view quoted = symbols_[token.symbol];
    std::string bytes;
    if (!absl::CUnescape({quoted.data() + 1, quoted.size() - 2}, &bytes) || bytes.size() != 1) {
      return Fail(token, "a character literal must be one byte");
    }
    return {static_cast<uint8_t>(bytes[0])};
  }

  const Token* next_;
  const Token* last_;
  const Symbols& symbols_;
  const Macros& macros_;
  Origins& origins_;
  uint32_t depth_ = 0;
  bool failed_ = false;
};

}  // namespace

bool EvaluateCondition(std::span<const Token> tokens, const Symbols& symbols, const Macros& macros,
                       Origins& origins) {
  return Evaluator(tokens, symbols, macros, origins).Run();
}

}  // namespace umber::hlsl::reader
