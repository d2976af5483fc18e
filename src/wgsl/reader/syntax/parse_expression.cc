// Expressions. A function named "rest of" starts after its first unary operand, so an expression
// with no operator passes through none of them. Chains of operators are loops.
#include "base/compiler.h"
#include "base/concat.h"
#include "core/constant/constants.h"
#include "wgsl/reader/syntax/parser.h"

namespace umber::wgsl::reader {

using enum TokenKind;

inline bool Parser::EnterExpression() {
  return ++expression_depth_ <= syntax_.limits.nesting || RefuseNesting();
}

UMBER_NOINLINE bool Parser::RefuseNesting() {
  return Fail(SpanOf(*next_),
              Concat("expressions are nested more than ", syntax_.limits.nesting, " deep"));
}

bool Parser::ParseExpression(Use use) {
  const SourceOffset begin = next_->begin();
  if (!EnterExpression() || !ParseUnary()) return false;
  if (IsBinaryOperator(kind()) && !ParseOperators(begin)) return false;
  --expression_depth_;
  SetUse(use);
  return true;
}

void Parser::AddBinary(TokenKind op, SourceOffset begin) {
  SetUse(Use::kValue);
  Add(NodeKind::kBinary, {begin, expression_end_}, 0, Index(op));
}

// Of `--`, it takes only the first minus.
inline TokenKind Parser::TakeOperator() {
  if (kind() != kMinusMinus) return next_++->kind();
  *next_ = Token(kMinus, next_->begin() + 1, 1);
  return kMinus;
}

// Takes an operator whose right side is a unary expression.
bool Parser::ParseUnaryRhs(SourceOffset begin) {
  SetUse(Use::kValue);
  const TokenKind op = next_++->kind();
  if (!ParseUnary()) return false;
  AddBinary(op, begin);
  return true;
}

// The levels of precedence are inlined here, since most expressions pass through all of them.
UMBER_NOINLINE UMBER_FLATTEN bool Parser::ParseOperators(SourceOffset begin) {
  const TokenKind first = kind();
  if (InRange(first, kAnd, kXor)) {
    while (kind() == first) {
      if (!ParseUnaryRhs(begin)) return false;
    }
  } else {
    if (!ParseRestOfComparison(begin)) return false;
    if ((kind() == kAndAnd || kind() == kOrOr) && !ParseShortCircuits(begin)) return false;
  }
  return !IsBinaryOperator(kind()) || RefuseOperator();
}

UMBER_NOINLINE bool Parser::RefuseOperator() {
  return Fail(SpanOf(*next_),
              Concat("'", Spelling(kind()), "' cannot follow '",
                     Spelling(syntax_.nodes.back().token()), "' without parentheses"));
}

UMBER_NOINLINE bool Parser::ParseShortCircuits(SourceOffset begin) {
  const TokenKind op = kind();
  while (Accept(op)) {
    SetUse(Use::kValue);
    const uint32_t marker = node_count();
    Add(NodeKind::kShortCircuitBegin, {begin, expression_end_}, 0, Index(op));
    const SourceOffset rhs_begin = next_->begin();
    if (!ParseUnary() || !ParseRestOfComparison(rhs_begin)) return false;
    SetUse(Use::kValue);
    syntax_.nodes[marker].data = node_count() - marker - 1;
    Add(NodeKind::kShortCircuitEnd, {begin, expression_end_}, 0, Index(op));
  }
  return true;
}

bool Parser::ParseRestOfComparison(SourceOffset begin) {
  if (!ParseRestOfShift(begin)) return false;
  const TokenKind op = kind();
  if (!InRange(op, kEqualEqual, kGreaterEqual)) return true;
  SetUse(Use::kValue);
  ++next_;
  const SourceOffset rhs_begin = next_->begin();
  if (!ParseUnary() || !ParseRestOfShift(rhs_begin)) return false;
  AddBinary(op, begin);
  return true;
}

// A shift, or a sum.
bool Parser::ParseRestOfShift(SourceOffset begin) {
  if (kind() == kShiftLeft || kind() == kShiftRight) return ParseUnaryRhs(begin);
  if (!ParseRestOfProduct(begin)) return false;
  while (kind() == kPlus || kind() == kMinus || kind() == kMinusMinus) {
    const TokenKind op = TakeOperator();
    SetUse(Use::kValue);
    const SourceOffset rhs_begin = next_->begin();
    if (!ParseUnary() || !ParseRestOfProduct(rhs_begin)) return false;
    AddBinary(op, begin);
  }
  return true;
}

bool Parser::ParseRestOfProduct(SourceOffset begin) {
  while (InRange(kind(), kStar, kPercent)) {
    if (!ParseUnaryRhs(begin)) return false;
  }
  return true;
}

// Saving registers costs as much as reading a name, so this one function holds the common paths.
UMBER_NOINLINE UMBER_FLATTEN bool Parser::ParseUnary() {
  const SourceOffset begin = next_->begin();
  if (!(kind() == kIdentifier ? ParseNameOrCall() : ParsePrimary())) return false;
  return (kind() != kDot && kind() != kOpenBracket) || ParsePostfixes(begin);
}

UMBER_NOINLINE bool Parser::ParsePrefixed() {
  const SourceOffset begin = next_->begin();
  const TokenKind op = TakeOperator();
  if (!EnterExpression() || !ParseUnary()) return false;
  --expression_depth_;

  const Span span = {begin, expression_end_};
  if (op == kStar || op == kAnd) {
    Add(op == kStar ? NodeKind::kIndirection : NodeKind::kAddressOf, span);
  } else {
    SetUse(Use::kValue);
    Add(NodeKind::kUnary, span, 0, Index(op));
  }
  return true;
}

// Anything that starts a unary expression, except a name.
bool Parser::ParsePrimary() {
  switch (kind()) {
    case kInteger:
    case kFloat: ParseNumber(); return true;
    case kTrue:
    case kFalse: {
      const Span span = SpanOf(*next_);
      Add(NodeKind::kLiteral, span, Index(core::Constants::Bool(next_++->kind() == kTrue)));
      expression_end_ = span.end;
      return true;
    }
    case kOpenParen:
      ++next_;
      if (!ParseExpression(Use::kAsIs)) return false;
      expression_end_ = next_->begin() + 1;
      return Expect(kCloseParen, "to close the parentheses");
    case kMinus:
    case kMinusMinus:
    case kBang:
    case kTilde:
    case kStar:
    case kAnd: return ParsePrefixed();
    default: return Expected("an expression");
  }
}

bool Parser::ParsePostfixes(SourceOffset begin) {
  for (;;) {
    if (Accept(kDot)) {
      Token name = *next_;
      if (!ExpectName("a member's name", name)) return false;
      expression_end_ = SpanOfWord(name).end;
      Add(NodeKind::kMember, {begin, expression_end_}, Index(name.symbol()));
    } else if (Accept(kOpenBracket)) {
      if (!ParseValue()) return false;
      expression_end_ = next_->begin() + 1;
      if (!Expect(kCloseBracket, "after the index")) return false;
      Add(NodeKind::kIndex, {begin, expression_end_});
    } else {
      return true;
    }
  }
}

bool Parser::ParseNameOrCall() {
  const SourceOffset begin = next_->begin();
  if (!ParseName()) return false;
  if (!Accept(kOpenParen)) return true;
  uint32_t count = 0;
  if (!ParseList(kCloseParen, Use::kValue, count)) return false;
  Add(NodeKind::kCall, {begin, expression_end_}, count);
  return true;
}

// An identifier, and its template list if it has one.
bool Parser::ParseName() {
  const Symbol name = next_->symbol();
  const Span span = SpanOfWord(*next_++);
  const uint32_t templated = kind() == kOpenTemplate ? 1 : 0;
  if (const Scopes::Local* local = scopes_.Find(name)) {
    Add(NodeKind::kLocal, span, local->number, templated);
    if (local->skipped_by != kNoOffset) RefuseSkipped(*local);
  } else {
    const auto declaration = static_cast<uint32_t>(syntax_.declarations.size() + 1);
    if (std::exchange(last_mentioned_in_[Index(name)], declaration) != declaration) {
      syntax_.mentions.push_back({name, span.begin});
    }
    Add(NodeKind::kName, span, Index(name), templated);
  }
  expression_end_ = span.end;
  return templated == 0 || ParseTemplateList(span.begin);
}

// The last node names the local, whose instruction may be gone when the checker reaches it. One
// with a template list is refused there without a look at its value.
UMBER_NOINLINE void Parser::RefuseSkipped(const Scopes::Local& local) {
  Node& use = syntax_.nodes.back();
  if (use.detail == 0) use.kind = NodeKind::kError;
  diagnostics_
      .Error(Span::At(local.skipped_by),
             Concat("this 'continue' skips the declaration of '", symbols_[local.name], "'"))
      .Note(local.span, "it is declared here")
      .Note(use.span, "and used here, in the 'continuing' block");
}

UMBER_NOINLINE UMBER_FLATTEN bool Parser::ParseTemplateList(SourceOffset begin) {
  ++next_;
  uint32_t count = 0;
  if (!ParseList(kCloseTemplate, Use::kTemplateArgument, count)) return false;
  Add(NodeKind::kTemplate, {begin, expression_end_}, count);
  return true;
}

UMBER_FLATTEN bool Parser::ParseType() {
  if (kind() != kIdentifier) return Expected("a type");
  if (!ParseName()) return false;
  SetUse(Use::kType);
  return true;
}

// From after the opening token to after the closing one. A template list cannot be empty.
bool Parser::ParseList(TokenKind close, Use use, uint32_t& count) {
  while (kind() != close || (count == 0 && close == kCloseTemplate)) {
    if (!ParseExpression(use)) return false;
    ++count;
    if (!Accept(kComma)) break;
  }
  expression_end_ = next_->begin() + 1;
  return Accept(close) || Expected(close == kCloseParen ? "',' or ')'" : "',' or '>'");
}

// Reading a float is slow, and shaders repeat their numbers.
void Parser::ParseNumber() {
  const Token token = *next_++;
  const std::string_view text(text_.data() + token.begin(), token.length());
  const uint32_t constant = numbers_.Recall(text, text_end_, [&] { return ReadNumber(token); });
  expression_end_ = token.begin() + token.length();
  Add(constant != 0 ? NodeKind::kLiteral : NodeKind::kError, {token.begin(), expression_end_},
      constant);
}

}  // namespace umber::wgsl::reader
