// WGSL's tokens.
#ifndef UMBER_WGSL_LANGUAGE_TOKEN_H_
#define UMBER_WGSL_LANGUAGE_TOKEN_H_

#include <cstdint>
#include <string_view>

#include "base/id.h"
#include "base/source.h"
#include "base/symbols.h"

// X(name, spelling)
// clang-format off
#define UMBER_WGSL_KEYWORDS(X)                                                                   \
  X(Alias, "alias") X(Break, "break") X(Case, "case") X(Const, "const")                          \
  X(ConstAssert, "const_assert") X(Continue, "continue") X(Continuing, "continuing")             \
  X(Default, "default") X(Diagnostic, "diagnostic") X(Discard, "discard") X(Else, "else")        \
  X(Enable, "enable") X(False, "false") X(Fn, "fn") X(For, "for") X(If, "if") X(Let, "let")      \
  X(Loop, "loop") X(Override, "override") X(Requires, "requires") X(Return, "return")            \
  X(Struct, "struct") X(Switch, "switch") X(True, "true") X(Var, "var") X(While, "while")        \
  X(Underscore, "_")

// The binary operators come first. The compound assignments follow, in the same order.
#define UMBER_WGSL_PUNCTUATION(X)                                                                \
  X(Star, "*") X(Slash, "/") X(Percent, "%") X(Plus, "+") X(Minus, "-")                          \
  X(ShiftLeft, "<<") X(ShiftRight, ">>") X(And, "&") X(Or, "|") X(Xor, "^")                      \
  X(EqualEqual, "==") X(NotEqual, "!=") X(Less, "<") X(LessEqual, "<=") X(Greater, ">")          \
  X(GreaterEqual, ">=") X(AndAnd, "&&") X(OrOr, "||") X(MinusMinus, "--")                        \
  X(StarEqual, "*=") X(SlashEqual, "/=") X(PercentEqual, "%=") X(PlusEqual, "+=")                \
  X(MinusEqual, "-=") X(ShiftLeftEqual, "<<=") X(ShiftRightEqual, ">>=") X(AndEqual, "&=")       \
  X(OrEqual, "|=") X(XorEqual, "^=")                                                             \
  X(Equal, "=") X(PlusPlus, "++") X(Bang, "!") X(Tilde, "~") X(Arrow, "->") X(At, "@")           \
  X(Comma, ",") X(Dot, ".") X(Colon, ":") X(Semicolon, ";") X(OpenParen, "(")                    \
  X(CloseParen, ")") X(OpenBracket, "[") X(CloseBracket, "]") X(OpenBrace, "{")                  \
  X(CloseBrace, "}") X(OpenTemplate, "<") X(CloseTemplate, ">")
// clang-format on

namespace umber::wgsl {

enum class TokenKind : uint8_t {
  kIdentifier,
  kReserved,
#define UMBER_ROW(name, spelling) k##name,
  UMBER_WGSL_KEYWORDS(UMBER_ROW) UMBER_WGSL_PUNCTUATION(UMBER_ROW)
#undef UMBER_ROW
      kInteger,
  kFloat,
  kEnd,
};

// Empty for a token whose text varies.
constexpr std::string_view Spelling(TokenKind kind) {
  switch (kind) {
#define UMBER_ROW(name, spelling) \
  case TokenKind::k##name: return spelling;
    UMBER_WGSL_KEYWORDS(UMBER_ROW)
    UMBER_WGSL_PUNCTUATION(UMBER_ROW)
#undef UMBER_ROW
    default: return "";
  }
}

constexpr bool InRange(TokenKind kind, TokenKind first, TokenKind last) {
  return kind >= first && kind <= last;
}

constexpr bool IsWord(TokenKind kind) { return kind <= TokenKind::kUnderscore; }

// `a--b` is a subtraction, so `--` counts.
constexpr bool IsBinaryOperator(TokenKind kind) {
  return InRange(kind, TokenKind::kStar, TokenKind::kMinusMinus);
}
constexpr bool IsCompoundAssignment(TokenKind kind) {
  return InRange(kind, TokenKind::kStarEqual, TokenKind::kXorEqual);
}

inline constexpr uint32_t kToCompoundAssignment =
    Index(TokenKind::kStarEqual) - Index(TokenKind::kStar);

constexpr TokenKind CompoundAssignmentOf(TokenKind binary) {
  return static_cast<TokenKind>(Index(binary) + kToCompoundAssignment);
}
constexpr TokenKind OperatorOf(TokenKind compound_assignment) {
  return static_cast<TokenKind>(Index(compound_assignment) - kToCompoundAssignment);
}

class Token {
 public:
  static constexpr uint32_t kMaxData = (1 << 24) - 1;

  // `data` is a word's Symbol, or any other token's length.
  Token(TokenKind kind, SourceOffset begin, uint32_t data) : Token(Essence(kind, data), begin) {}

  // The kind and data of any token, and the token that has them at some place.
  static uint32_t Essence(TokenKind kind, uint32_t data) { return data << 8 | Index(kind); }
  Token(uint32_t essence, SourceOffset begin) : kind_and_data_(essence), begin_(begin) {}

  TokenKind kind() const { return static_cast<TokenKind>(kind_and_data_ & 0xff); }
  SourceOffset begin() const { return begin_; }
  Symbol symbol() const { return Symbol{kind_and_data_ >> 8}; }
  uint32_t length() const { return kind_and_data_ >> 8; }

 private:
  uint32_t kind_and_data_;
  SourceOffset begin_;
};

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_LANGUAGE_TOKEN_H_
