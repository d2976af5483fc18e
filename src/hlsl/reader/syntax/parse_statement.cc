// Statements.
#include "hlsl/reader/syntax/parser.h"

namespace umber::hlsl::reader {

Statement* Parser::NewStatement(StatementKind kind) {
  return arena_.New(Statement{.kind = kind, .token = here()});
}

Statement* Parser::ParseBlock() {
  Statement* block = NewStatement(StatementKind::kBlock);
  const size_t scope = words_.OpenScope();
  Expect(kOpenBrace);
  const Statement** tail = &block->body;
  while (Before(kCloseBrace)) {
    if (Take(kSemicolon)) continue;
    Statement* statement = ParseStatement();
    *tail = statement;
    tail = &statement->next;
  }
  words_.CloseScope(scope);
  return block;
}

Statement* Parser::ParseScopedStatement() {
  const size_t scope = words_.OpenScope();
  Statement* statement = ParseStatement();
  words_.CloseScope(scope);
  return statement;
}

Statement* Parser::ParseStatement() {
  const Nesting nesting(*this);
  const AttributeList attributes = ParseAttributes();
  Statement* statement = nullptr;
  // A statement that is a keyword, perhaps a term, and then `end`.
  const auto parse_short = [&](StatementKind kind, bool has_term, TokenKind end) {
    statement = NewStatement(kind);
    Advance();
    if (has_term) statement->term = At(kOpenBrace) ? ParseInitializer() : ParseExpression();
    Expect(end);
  };
  switch (keyword()) {
    case Keyword::kIf: statement = ParseIf(); break;
    case Keyword::kFor:
    case Keyword::kWhile:
    case Keyword::kDo: statement = ParseLoop(); break;
    case Keyword::kSwitch: statement = ParseSwitch(); break;
    case Keyword::kCase: parse_short(StatementKind::kCase, true, kColon); break;
    case Keyword::kDefault: parse_short(StatementKind::kCase, false, kColon); break;
    case Keyword::kBreak: parse_short(StatementKind::kBreak, false, kSemicolon); break;
    case Keyword::kContinue: parse_short(StatementKind::kContinue, false, kSemicolon); break;
    case Keyword::kDiscard: parse_short(StatementKind::kDiscard, false, kSemicolon); break;
    case Keyword::kReturn:
      parse_short(StatementKind::kReturn, Ahead(1).kind != kSemicolon, kSemicolon);
      break;
    default:
      if (!At(kOpenBrace)) return ParseSimpleStatement(attributes);
      statement = ParseBlock();
  }
  statement->attributes = attributes;
  return statement;
}

// Declarations, an expression or nothing, and then a semicolon.
Statement* Parser::ParseSimpleStatement(AttributeList attributes) {
  Statement* statement = NewStatement(StatementKind::kEmpty);
  if (AtDeclaration()) {
    const size_t first = decls_.size();
    ParseDeclaration(Place::kFunction, attributes);
    statement->kind = StatementKind::kDeclarations;
    statement->declarations = TakeList(decls_, first);
    return statement;
  }
  statement->attributes = attributes;
  if (!At(kSemicolon)) {
    statement->kind = StatementKind::kExpression;
    statement->term = ParseExpression();
  }
  Expect(kSemicolon);
  return statement;
}

// HLSL has no pointers or references, so only a declaration has one name right after another.
bool Parser::AtDeclaration() {
  const Keyword word = keyword();
  if (word == Keyword::kTypedef || word == Keyword::kUsing || word == Keyword::kAssert) return true;
  if (AtTypeKeyword()) return true;
  if (!AtName() && !At(kColonColon)) return false;
  const TokenKind second = Ahead(1).kind;
  if (AtName() && second != kLess && second != kColonColon) return second == kIdentifier;
  if (AtName() && second == kLess && words_.Roles(symbol()) == kValueRole) return false;

  const Position start = BeginAttempt();
  ParseName(NameUse::kExpression);
  const bool name_follows = At(kIdentifier);
  EndAttempt(start, /*keep=*/false);
  return name_follows;
}

// A condition that declares a variable becomes a `start`, and a term that names the variable.
void Parser::ParseCondition(Statement& statement) {
  if (!AtDeclaration()) {
    statement.term = ParseExpression();
    return;
  }
  Statement* start = NewStatement(StatementKind::kDeclarations);
  const size_t first = decls_.size();
  Specifiers specifiers{.modifiers = ParseModifiers()};
  specifiers.type = ParseSimpleType();
  statement.term = ParseName(NameUse::kDeclared);
  if (!At(kEqual)) Expect(kEqual);
  ParseVariable(Place::kFunction, specifiers, statement.term);
  start->declarations = TakeList(decls_, first);
  statement.start = start;
}

Statement* Parser::ParseIf() {
  const size_t scope = words_.OpenScope();
  Statement* first = NewStatement(StatementKind::kIf);
  for (Statement* link = first;;) {
    Advance();
    Expect(kOpenParen);
    ParseCondition(*link);
    Expect(kCloseParen);
    link->body = ParseScopedStatement();
    if (!Take(Keyword::kElse)) break;
    if (keyword() != Keyword::kIf) {
      link->otherwise = ParseScopedStatement();
      break;
    }
    if (link->start != nullptr) Deepen();
    Statement* next = NewStatement(StatementKind::kIf);
    link->otherwise = next;
    link = next;
  }
  words_.CloseScope(scope);
  return first;
}

Statement* Parser::ParseLoop() {
  const Keyword word = keyword();
  Statement* loop = NewStatement(StatementKind::kDoWhile);
  Advance();
  if (word == Keyword::kDo) {
    loop->body = ParseScopedStatement();
    if (!Take(Keyword::kWhile)) FailExpecting("'while'");
    Expect(kOpenParen);
    loop->term = ParseExpression();
    Expect(kCloseParen);
    Expect(kSemicolon);
    return loop;
  }

  const size_t scope = words_.OpenScope();
  Statement test{.kind = StatementKind::kIf, .token = loop->token};
  loop->kind = word == Keyword::kFor ? StatementKind::kFor : StatementKind::kWhile;
  Expect(kOpenParen);
  if (word == Keyword::kFor) {
    loop->start = ParseSimpleStatement({});
    if (!At(kSemicolon)) ParseCondition(test);
    Expect(kSemicolon);
    if (!At(kCloseParen)) loop->step = ParseExpression();
  } else {
    ParseCondition(test);
  }
  Expect(kCloseParen);
  loop->body = ParseScopedStatement();
  words_.CloseScope(scope);

  if (test.start == nullptr) {
    loop->term = test.term;
    return loop;
  }
  // The variable is declared anew each time round: for (;;) if (T x = ...) body else break;
  test.body = loop->body;
  test.otherwise = NewStatement(StatementKind::kBreak);
  loop->kind = StatementKind::kFor;
  loop->body = arena_.New(test);
  return loop;
}

Statement* Parser::ParseSwitch() {
  const size_t scope = words_.OpenScope();
  Statement* statement = NewStatement(StatementKind::kSwitch);
  Advance();
  Expect(kOpenParen);
  ParseCondition(*statement);
  Expect(kCloseParen);
  Statement* body = ParseStatement();
  statement->body = body;
  // Without braces, the body is its labels and one statement.
  if (body->kind == StatementKind::kCase) {
    Statement* block = NewStatement(StatementKind::kBlock);
    block->body = body;
    statement->body = block;
    while (body->kind == StatementKind::kCase) {
      Statement* next = ParseStatement();
      body->next = next;
      body = next;
    }
  }
  words_.CloseScope(scope);
  return statement;
}

}  // namespace umber::hlsl::reader
