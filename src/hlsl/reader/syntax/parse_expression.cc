// Expressions.
#include <utility>

#include "absl/strings/escaping.h"
#include "hlsl/reader/syntax/parser.h"

namespace umber::hlsl::reader {
namespace {

constexpr bool IsPrefixOperator(TokenKind kind) {
  using enum TokenKind;
  return IsOneOf(kind, kTilde, kBang, kPlusPlus, kMinusMinus, kPlus, kMinus);
}

}  // namespace

const Term* Parser::ParseExpression() {
  const Term* left = ParseAssignment();
  while (At(kComma)) {
    const TokenId token = Advance();
    Term* comma = NewTerm(TermKind::kBinary, token, left, ParseAssignment());
    comma->op = kComma;
    left = comma;
  }
  return left;
}

const Term* Parser::ParseAssignment() {
  const Term* left = ParseConditional();
  const TokenKind op = at_.kind;
  if (!IsAssignment(op)) return left;
  const Nesting nesting(*this);
  const TokenId token = Advance();
  Term* assignment = NewTerm(TermKind::kBinary, token, left, ParseInitializer());
  assignment->op = op;
  return assignment;
}

const Term* Parser::ParseConditional() {
  const Nesting nesting(*this);
  const Term* condition = ParseUnary();
  if (Precedence(at_.kind) != 0) condition = ParseBinary(condition, 1);
  if (!At(kQuestion)) return condition;
  Term* conditional = NewTerm(TermKind::kConditional, Advance(), condition);
  const Term* choices[2] = {ParseExpression()};
  Expect(kColon);
  choices[1] = in_angles_ ? ParseConditional() : ParseAssignment();
  conditional->items = arena_.Copy(Terms(choices));
  return conditional;
}

const Term* Parser::ParseBinary(const Term* left, int lowest) {
  while (true) {
    const TokenKind op = at_.kind;
    const int precedence = Precedence(op);
    if (precedence < lowest || (in_angles_ && (op == kGreater || op == kShiftRight))) return left;
    const TokenId token = Advance();
    const Term* right = ParseUnary();
    if (Precedence(at_.kind) > precedence) {
      const Nesting nesting(*this);
      right = ParseBinary(right, precedence + 1);
    }
    Term* binary = NewTerm(TermKind::kBinary, token, left, right);
    binary->op = op;
    left = binary;
  }
}

const Term* Parser::ParseAnyUnary() {
  if (At(kOpenParen)) return ParseParenthesized();
  const bool is_sizeof = keyword() == Keyword::kSizeOf;
  if (!is_sizeof && !IsPrefixOperator(at_.kind)) return ParsePostfix(ParsePrimary());

  const Nesting nesting(*this);
  Term* term = NewTerm(is_sizeof ? TermKind::kSizeOf : TermKind::kPrefix, here());
  term->op = at_.kind;
  Advance();
  if (is_sizeof && Take(kOpenParen)) {
    term->base = ParseTypeOrValue(/*in_angles=*/false);
    Expect(kCloseParen);
  } else {
    term->base = ParseUnary();
  }
  return term;
}

// A cast, or an expression in parentheses.
const Term* Parser::ParseParenthesized() {
  const Nesting nesting(*this);
  const TokenId token = Advance();
  const Term* inner = ParseTypeOrValue(/*in_angles=*/false);
  Expect(kCloseParen);

  const bool only_starts_operand =
      IsOneOf(at_.kind, kIdentifier, kNumber, kString, kCharacter, kTilde, kBang, kOpenBrace);
  const bool may_start_operand = At(kOpenParen) || At(kColonColon) || IsPrefixOperator(at_.kind);
  const bool may_be_type =
      inner->kind == TermKind::kName || inner->kind == TermKind::kIndex || IsType(inner->kind);
  if (may_be_type && (only_starts_operand || (may_start_operand && NamesType(*inner)))) {
    return NewTerm(TermKind::kCast, token, inner,
                   At(kOpenBrace) ? ParseInitializer() : ParseUnary());
  }
  inner->is_parenthesized = true;
  return ParsePostfix(inner);
}

const Term* Parser::ParseSomePostfix(const Term* term) {
  const uint32_t outer_depth = depth_;
  for (;; Deepen()) {
    const TokenKind op = at_.kind;
    Term* outer = nullptr;
    if (op == kDot) {
      const TokenId token = Advance();
      outer = NewTerm(TermKind::kMember, token, term, ParseName(NameUse::kMember));
    } else if (op == kOpenParen) {
      Advance();
      outer = NewTerm(TermKind::kCall,
                      term->kind == TermKind::kMember ? term->items[0]->token : term->token, term);
      outer->items = ParseList(kCloseParen);
    } else if (op == kOpenBracket) {
      outer = NewTerm(TermKind::kIndex, Advance(), term);
      outer->items = ParseList(kCloseBracket);
    } else if (op == kPlusPlus || op == kMinusMinus) {
      outer = NewTerm(TermKind::kPostfix, Advance(), term);
      outer->op = op;
    } else {
      depth_ = outer_depth;
      return term;
    }
    term = outer;
  }
}

const Term* Parser::ParsePrimary() {
  if (AtName() || At(kColonColon)) return ParseName(NameUse::kExpression);
  if (At(kCharacter)) return TakeLeaf(TermKind::kCharacter);
  if (At(kString)) return ParseStrings();
  switch (keyword()) {
    case Keyword::kTrue: return NewTerm(TermKind::kTrue, Advance());
    case Keyword::kFalse: return NewTerm(TermKind::kFalse, Advance());
    case Keyword::kThis: return NewTerm(TermKind::kThis, Advance());
    case Keyword::kOperator: return ParseName(NameUse::kExpression);
    case Keyword::kDecltype:
    case Keyword::kTypename:
    case Keyword::kUnsigned: return ParseSimpleType();
    default: FailExpecting("an expression"); return NewTerm(TermKind::kFalse, here());
  }
}

const Term* Parser::ParseStrings() {
  Term* string = NewTerm(TermKind::kString, here());
  std::string joined;
  for (; At(kString); Advance()) {
    const std::string_view quoted = text();
    std::string piece;
    if (!absl::CUnescape({quoted.data() + 1, quoted.size() - 2}, &piece)) {
      Fail("the string has an invalid escape sequence");
    }
    joined += piece;
  }
  string->name = symbols_.Intern(joined);
  return string;
}

const Term* Parser::ParseInitializer() {
  if (!At(kOpenBrace)) return ParseAssignment();
  const Nesting nesting(*this);
  Term* list = NewTerm(TermKind::kList, Advance());
  list->items = ParseList(kCloseBrace);
  return list;
}

// From after the opening token. Only braces allow a final comma.
Terms Parser::ParseList(TokenKind close) {
  if (Take(close)) return {};
  const bool outer = std::exchange(in_angles_, false);
  const size_t first = terms_.size();
  do {
    if (close == kCloseBrace && At(close)) break;
    terms_.push_back(close == kCloseBracket ? ParseExpression() : ParseInitializer());
  } while (Take(kComma));
  Expect(close);
  in_angles_ = outer;
  return TakeList(terms_, first);
}

}  // namespace umber::hlsl::reader
