// Statements.
#include "hlsl/reader/syntax/parser.h"

namespace umber::hlsl::reader {

Statement* Parser::NewStatement(StmtKind kind) {
  return arena_.New(Statement{.kind = kind, .token = here()});
}

Statement* Parser::ParseBlock() {
  Statement* block = NewStatement(StmtKind::kBlock);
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
  const auto parse_short = [&](StmtKind kind, bool has_term, TokenKind end) {
    statement = NewStatement(kind);
    Advance();
    if (has_term) statement->term = At(kOpenBrace) ? ParseInitializer() : ParseExpression();
    Expect(end);
  };
  switch (keyword()) {
    case Keyword::kIf: statement = ParseIf(); break;
    case Keyword::kFor: statement = ParseLoop(StmtKind::kFor); break;
    case Keyword::kWhile: statement = ParseLoop(StmtKind::kWhile); break;
    case Keyword::kDo: statement = ParseLoop(StmtKind::kDoWhile); break;
    case Keyword::kSwitch: statement = ParseSwitch(); break;
    case Keyword::kCase: parse_short(StmtKind::kCase, true, kColon); break;
    case Keyword::kDefault: parse_short(StmtKind::kCase, false, kColon); break;
    case Keyword::kBreak: parse_short(StmtKind::kBreak, false, kSemicolon); break;
    case Keyword::kContinue: parse_short(StmtKind::kContinue, false, kSemicolon); break;
    case Keyword::kDiscard: parse_short(StmtKind::kDiscard, false, kSemicolon); break;
    case Keyword::kReturn:
      parse_short(StmtKind::kReturn, Ahead(1).kind != kSemicolon, kSemicolon);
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
  Statement* statement = NewStatement(StmtKind::kDeclare);
  if (AtDeclaration()) {
    const size_t first = decls_.size();
    ParseDeclaration(Place::kFunction, attributes);
    statement->declarations = TakeList(decls_, first);
    return statement;
  }
  statement->attributes = attributes;
  if (!At(kSemicolon)) {
    statement->kind = StmtKind::kExpression;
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
  Statement* start = NewStatement(StmtKind::kDeclare);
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
  Statement* first = NewStatement(StmtKind::kIf);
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
    Statement* next = NewStatement(StmtKind::kIf);
    link->otherwise = next;
    link = next;
  }
  words_.CloseScope(scope);
  return first;
}

Statement* Parser::ParseLoop(StmtKind kind) {
  Statement* loop = NewStatement(kind);
  Advance();
  if (kind == StmtKind::kDoWhile) {
    loop->body = ParseScopedStatement();
    if (!Take(Keyword::kWhile)) FailExpecting("'while'");
    Expect(kOpenParen);
    loop->term = ParseExpression();
    Expect(kCloseParen);
    Expect(kSemicolon);
    return loop;
  }

  const size_t scope = words_.OpenScope();
  Statement test{.kind = StmtKind::kIf, .token = loop->token};
  Expect(kOpenParen);
  if (kind == StmtKind::kFor) {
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
  test.otherwise = NewStatement(StmtKind::kBreak);
  loop->kind = StmtKind::kFor;
  loop->body = arena_.New(test);
  return loop;
}

Statement* Parser::ParseSwitch() {
  const size_t scope = words_.OpenScope();
  Statement* statement = NewStatement(StmtKind::kSwitch);
  Advance();
  Expect(kOpenParen);
  ParseCondition(*statement);
  Expect(kCloseParen);
  Statement* body = ParseStatement();
  statement->body = body;
  // Without braces, the body is its labels and one statement.
  if (body->kind == StmtKind::kCase) {
    Statement* block = NewStatement(StmtKind::kBlock);
    block->body = body;
    statement->body = block;
    while (body->kind == StmtKind::kCase) {
      Statement* next = ParseStatement();
      body->next = next;
      body = next;
    }
  }
  words_.CloseScope(scope);
  return statement;
}

}  // namespace umber::hlsl::reader
