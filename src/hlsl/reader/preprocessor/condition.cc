#include "hlsl/reader/preprocessor/condition.h"

#include <utility>

#include "base/concat.h"
#include "core/constant/components.h"
#include "hlsl/reader/limits.h"
#include "hlsl/reader/program/literals.h"

namespace umber::hlsl::reader {
namespace {

using enum TokenKind;

constexpr int kAnyPrecedence = 0;

struct Integer {
  uint64_t bits = 0;
  bool is_unsigned = false;
};

constexpr Integer Truth(bool value) { return {value ? 1U : 0U}; }

Integer Apply(TokenKind token, Integer a, Integer b) {
  const core::Op op = OperatorOf(token);
  if (token == kAndAnd || token == kOrOr) {
    a = Truth(a.bits != 0);
    b = Truth(b.bits != 0);
  }
  // The evaluator would mask a count that is too large.
  if (IsShift(op) && b.bits > 63) {
    if (op == core::Op::kShl) a.bits = 0;
    b.bits = 63;
  }
  const bool is_unsigned = a.is_unsigned || (b.is_unsigned && !IsShift(op));
  const core::Scalar scalar = is_unsigned ? core::Scalar::kU64 : core::Scalar::kI64;
  core::EvalStatus ignored = core::EvalStatus::kOk;
  return {EvaluateIntegerComponent(op, scalar, {a.bits, b.bits}, ignored),
          is_unsigned && !IsComparison(op)};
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
    const Integer value = Expression(kAnyPrecedence, /*live=*/true);
    if (next_ != last_) Fail(*next_, "expected an operator in the condition");
    return !failed_ && value.bits != 0;
  }

 private:
  Integer Fail(const Token& token, std::string message) {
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
  Integer Expression(int above, bool live) {
    if (depth_ == kMaxConditionDepth) {
      return Fail(*next_,
                  Concat("the condition is nested more than ", kMaxConditionDepth, " deep"));
    }
    ++depth_;
    Integer value = Operand(live);
    while (next_->kind == kQuestion ? above == kAnyPrecedence : Precedence(next_->kind) > above) {
      const Token& op = Take();
      const bool is_true = value.bits != 0;
      if (op.kind == kQuestion) {
        value = Choose(is_true, live);
        continue;
      }
      const bool decided = op.kind == (is_true ? kOrOr : kAndAnd);
      const Integer rhs = Expression(Precedence(op.kind), live && !decided);
      if (live && rhs.bits == 0 && (op.kind == kSlash || op.kind == kPercent)) {
        Fail(op, "division by zero in the condition");
      }
      value = Apply(op.kind, value, rhs);
    }
    --depth_;
    return value;
  }

  Integer Choose(bool condition, bool live) {
    const Integer if_true = Expression(kAnyPrecedence, live && condition);
    Expect(kColon);
    const Integer if_false = Expression(kAnyPrecedence, live && !condition);
    return {condition ? if_true.bits : if_false.bits, if_true.is_unsigned || if_false.is_unsigned};
  }

  Integer Operand(bool live) {
    const Token& token = Take();
    const auto after_prefix = [&] { return Expression(Precedence(kStar), live); };
    switch (token.kind) {
      case kNumber: return ReadNumber(token);
      case kCharacter: return ReadCharacter(token);
      case kIdentifier:
        return symbols_[token.symbol] == "defined" ? Defined()
                                                   : Truth(symbols_[token.symbol] == "true");
      case kPlus: return after_prefix();
      case kMinus: return Apply(kMinus, {}, after_prefix());
      case kTilde: return Apply(kXor, {~uint64_t{0}}, after_prefix());
      case kBang: return Truth(after_prefix().bits == 0);
      case kOpenParen: {
        const Integer value = Expression(kAnyPrecedence, live);
        Expect(kCloseParen);
        return value;
      }
      default: return Fail(token, "expected a value in the condition");
    }
  }

  Integer Defined() {
    const bool parenthesized = next_->kind == kOpenParen;
    if (parenthesized) Take();
    const Token& name = Take();
    if (name.kind != kIdentifier) return Fail(name, "expected a macro's name after 'defined'");
    if (parenthesized) Expect(kCloseParen);
    return Truth(macros_.Find(name.symbol) != nullptr);
  }

  Integer ReadNumber(const Token& token) {
    const std::string_view text = symbols_[token.symbol];
    const std::optional<Number> number = ParseNumber(text, /*has_literal_types=*/true);
    if (!number || IsFloat(number->basic))
      return Fail(token, "a number in a condition must be an integer that fits in 64 bits");
    return {number->bits, number->bits > INT64_MAX || text.find_first_of("uU") != text.npos};
  }

  Integer ReadCharacter(const Token& token) {
    const std::optional<uint8_t> byte = ParseCharacter(symbols_[token.symbol]);
    return byte ? Integer{*byte} : Fail(token, "a character literal must be one byte");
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
