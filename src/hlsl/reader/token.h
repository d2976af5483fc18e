// HLSL's tokens, as the preprocessor makes them.
#ifndef UMBER_HLSL_READER_TOKEN_H_
#define UMBER_HLSL_READER_TOKEN_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "base/source.h"
#include "base/symbols.h"
#include "core/ir/op.h"
#include "hlsl/reader/one_of.h"

// X(name, spelling)
// clang-format off
#define UMBER_HLSL_PUNCTUATION(X)                                                                \
  X(OpenParen, "(") X(CloseParen, ")") X(OpenBracket, "[") X(CloseBracket, "]")                  \
  X(OpenBrace, "{") X(CloseBrace, "}") X(Comma, ",") X(Semicolon, ";") X(Question, "?")          \
  X(Colon, ":") X(ColonColon, "::") X(Dot, ".") X(Ellipsis, "...") X(Arrow, "->")                \
  X(Hash, "#") X(HashHash, "##") X(Tilde, "~") X(Bang, "!") X(PlusPlus, "++")                    \
  X(MinusMinus, "--") X(Star, "*") X(Slash, "/") X(Percent, "%") X(Plus, "+") X(Minus, "-")      \
  X(ShiftLeft, "<<") X(ShiftRight, ">>") X(Less, "<") X(LessEqual, "<=") X(Greater, ">")         \
  X(GreaterEqual, ">=") X(EqualEqual, "==") X(NotEqual, "!=") X(And, "&") X(Xor, "^")            \
  X(Or, "|") X(AndAnd, "&&") X(OrOr, "||") X(Equal, "=") X(StarEqual, "*=")                      \
  X(SlashEqual, "/=") X(PercentEqual, "%=") X(PlusEqual, "+=") X(MinusEqual, "-=")               \
  X(ShiftLeftEqual, "<<=") X(ShiftRightEqual, ">>=") X(AndEqual, "&=") X(XorEqual, "^=")         \
  X(OrEqual, "|=")
// clang-format on

namespace umber::hlsl::reader {

enum class TokenKind : uint8_t {
  // Each of these has its text as its symbol.
  kIdentifier,  // Keywords too.
  kNumber,      // Anything that starts like one.
  kString,
  kCharacter,
  kStray,   // A byte that starts no token, or a quote that is not closed.
  kPragma,  // One that the preprocessor leaves to the parser. Its text follows `#pragma`.

#define UMBER_ROW(name, spelling) k##name,
  UMBER_HLSL_PUNCTUATION(UMBER_ROW)
#undef UMBER_ROW

      kEnd,

  // These never leave the preprocessor.
  kParameter,   // In a macro's body. Its symbol is the parameter's position.
  kStringized,  // Likewise, after `#`.
  kOption,      // `__VA_OPT__(`. Its symbol is the number of tokens that follow it up to its `)`.
  kStringizedOption,  // Likewise, after `#`.
  kPlacemarker,       // An empty argument beside `##`.
};

// Whether its text is its symbol.
constexpr bool HasText(TokenKind kind) {
  using enum TokenKind;
  return IsOneOf(kind, kIdentifier, kNumber, kString, kCharacter, kStray, kPragma);
}

constexpr bool IsAssignment(TokenKind kind) {
  using enum TokenKind;
  return IsOneOf(kind, kEqual, kStarEqual, kSlashEqual, kPercentEqual, kPlusEqual, kMinusEqual,
                 kShiftLeftEqual, kShiftRightEqual, kAndEqual, kXorEqual, kOrEqual);
}

struct BinaryOperator {
  core::Op op;
  uint8_t precedence;  // The higher, the tighter it binds.
};

// By token. A compound assignment has only the operation.
inline constexpr auto kBinaryOperators = [] {
  using enum TokenKind;
  using core::Op;
  std::array<BinaryOperator, Index(kEnd) + 1> table = {};
  const auto add = [&](uint8_t precedence, Op op, TokenKind token, TokenKind compound = kEnd) {
    table[Index(token)] = {op, precedence};
    table[Index(compound)].op = op;
  };
  add(1, Op::kOr, kOrOr);
  add(2, Op::kAnd, kAndAnd);
  add(3, Op::kOr, kOr, kOrEqual);
  add(4, Op::kXor, kXor, kXorEqual);
  add(5, Op::kAnd, kAnd, kAndEqual);
  add(6, Op::kEqual, kEqualEqual);
  add(6, Op::kNotEqual, kNotEqual);
  add(7, Op::kLess, kLess);
  add(7, Op::kLessEqual, kLessEqual);
  add(7, Op::kGreater, kGreater);
  add(7, Op::kGreaterEqual, kGreaterEqual);
  add(8, Op::kShl, kShiftLeft, kShiftLeftEqual);
  add(8, Op::kShr, kShiftRight, kShiftRightEqual);
  add(9, Op::kAdd, kPlus, kPlusEqual);
  add(9, Op::kSub, kMinus, kMinusEqual);
  add(10, Op::kMul, kStar, kStarEqual);
  add(10, Op::kDiv, kSlash, kSlashEqual);
  add(10, Op::kRem, kPercent, kPercentEqual);
  return table;
}();

// It is 0 for a token that is no binary operator.
constexpr int Precedence(TokenKind kind) { return kBinaryOperators[Index(kind)].precedence; }
constexpr core::Op OperatorOf(TokenKind kind) { return kBinaryOperators[Index(kind)].op; }
constexpr bool IsShift(core::Op op) { return op == core::Op::kShl || op == core::Op::kShr; }

// Empty for a token whose text varies.
constexpr std::string_view Spelling(TokenKind kind) {
  switch (kind) {
#define UMBER_ROW(name, spelling) \
  case TokenKind::k##name: return spelling;
    UMBER_HLSL_PUNCTUATION(UMBER_ROW)
#undef UMBER_ROW
    default: return "";
  }
}

// One use of a macro.
enum class ExpansionId : uint32_t { kNone };

struct Token {
  TokenKind kind = TokenKind::kEnd;
  bool follows_space = false;
  bool never_expands = false;  // It named a macro within that macro's own expansion.
  bool pastes = false;         // In a macro's body: `##` follows.
  Symbol symbol = Symbol::kNone;
  SourceOffset offset = kNoOffset;             // Where it is written.
  ExpansionId expansion = ExpansionId::kNone;  // The use of the macro whose body that is.
};

// A position in the preprocessor's output. kNone stands for the source as a whole.
enum class TokenId : uint32_t { kNone = ~uint32_t{0} };

// A kPragma, and the token that it comes before.
struct Pragma {
  TokenId from;
  Token token;
};

inline std::string_view Spelling(const Token& token, const Symbols& symbols) {
  return HasText(token.kind) ? symbols[token.symbol] : Spelling(token.kind);
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_TOKEN_H_
