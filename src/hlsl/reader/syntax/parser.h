// A recursive descent parser. After an error every token reads as kEnd, so that all loops stop, and
// what is then returned is well formed but meaningless.
#ifndef UMBER_HLSL_READER_SYNTAX_PARSER_H_
#define UMBER_HLSL_READER_SYNTAX_PARSER_H_

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/arena.h"
#include "base/compiler.h"
#include "hlsl/reader/inert_definition.h"
#include "hlsl/reader/syntax/tree.h"
#include "hlsl/reader/syntax/words.h"

namespace umber::hlsl::reader {

class Parser {
 public:
  // The tokens end with kEnd, and the definitions in `skipped` are passed over. `inert`, if any,
  // receives those that are inert as far as parsing can tell.
  Parser(std::span<const Token> tokens, std::span<const InertDefinition> skipped, Symbols& symbols,
         Reporter& reporter, Arena& arena, std::vector<InertDefinition>* inert);

  // It stops at the first error.
  Decls ParseSource();

 private:
  using enum TokenKind;

  // Where a declaration is.
  enum class Place : uint8_t { kNamespace, kRecord, kFunction };

  // How a name decides whether `<` opens its template arguments.
  enum class NameUse : uint8_t { kType, kDeclared, kExpression, kMember };

  // The parts of a declaration that all of its names share.
  struct Specifiers {
    AttributeList attributes = {};
    const TemplateHeader* header = nullptr;
    Modifiers modifiers = 0;
    bool is_typedef = false;
    const Term* type = nullptr;
  };

  struct Position {
    uint32_t index;
    TokenKind kind;  // Of what is left of the token, as `>>` may be taken in halves.
    Keyword keyword = Keyword::kNone;
  };

  // Counts one level of nesting while it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(parser), outer_(parser.depth_) { parser.Deepen(); }
    ~Nesting() { parser_.depth_ = outer_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    Parser& parser_;
    uint32_t outer_;
  };

  // parser.cc
  UMBER_COLD void Fail(std::string message);
  UMBER_COLD void Stop(std::string message);
  UMBER_COLD void FailExpecting(std::string_view what);
  UMBER_COLD void FailExpecting(TokenKind kind);
  Symbol ExpectName();
  bool TakeClosingAngle();
  void SkipBalanced(TokenKind open, TokenKind close);
  Position BeginAttempt();
  bool EndAttempt(Position start, bool keep);
  Term* NewTerm(TermKind kind, TokenId token, const Term* base, const Term* item);

  // parse_name.cc
  const Term* ParseName(NameUse use) {
    return AtPlainName() ? TakeLeaf(TermKind::kName) : ParseAnyName(use);
  }
  UMBER_NOINLINE const Term* ParseAnyName(NameUse use);
  Symbol ParseOperatorName();
  uint8_t RolesOf(const Term& name) const;
  bool MayBeTemplate(const Term& name, NameUse use) const;
  void ParseTemplateArguments(Term& name);
  // From after the `<`.
  template <typename ParseItem>
  void ParseAngledList(ParseItem parse_item) {
    if (TakeClosingAngle()) return;
    do parse_item();
    while (Take(TokenKind::kComma));
    if (!TakeClosingAngle()) FailExpecting("'>'");
  }
  const Term* ParseTypeOrValue(bool in_angles);
  bool AtModifier() const {
    return keyword() == Keyword::kSoftModifier ? SoftModifierHolds()
                                               : keyword() == Keyword::kModifier;
  }
  bool SoftModifierHolds() const;
  bool AtTypeKeyword() const;
  Modifiers ParseModifiers() {
    Modifiers modifiers = 0;
    for (; AtModifier(); Advance()) modifiers |= words_.ModifiersOf(symbol());
    return modifiers;
  }
  UMBER_NOINLINE const Term* ParseSimpleType();
  const Term* Elaborate(const Term* name);
  const Term* ParseType();
  const Term* ParseDimensions(const Term* type);
  bool NamesType(const Term& term) const;

  // parse_expression.cc
  const Term* ParseExpression();
  const Term* ParseAssignment();
  const Term* ParseConditional();
  const Term* ParseBinary(const Term* left, int lowest);
  const Term* ParseUnary() {
    if (!At(kNumber) && !AtPlainName()) return ParseAnyUnary();
    return ParsePostfix(TakeLeaf(At(kNumber) ? TermKind::kNumber : TermKind::kName));
  }
  const Term* ParseAnyUnary();
  const Term* ParseParenthesized();
  const Term* ParsePostfix(const Term* term) {
    return IsOneOf(at_.kind, kDot, kOpenParen, kOpenBracket, kPlusPlus, kMinusMinus)
               ? ParseSomePostfix(term)
               : term;
  }
  const Term* ParseSomePostfix(const Term* term);
  const Term* ParsePrimary();
  UMBER_NOINLINE const Term* ParseStrings();
  const Term* ParseInitializer();
  Terms ParseList(TokenKind close);

  // parse_statement.cc
  Statement* NewStatement(StmtKind kind);
  Statement* ParseBlock();
  Statement* ParseScopedStatement();
  Statement* ParseStatement();
  UMBER_NOINLINE Statement* ParseSimpleStatement(AttributeList attributes);
  Statement* ParseIf();
  Statement* ParseLoop(StmtKind kind);
  Statement* ParseSwitch();
  void ParseCondition(Statement& statement);
  bool AtDeclaration();

  // parse_attribute.cc
  AttributeList ParseAttributes(AttributeList earlier = {}) {
    return At(kOpenBracket) ? ParseSomeAttributes(earlier) : earlier;
  }
  UMBER_NOINLINE AttributeList ParseSomeAttributes(AttributeList earlier);
  void ParseAnnotations(Decl& decl);
  void CheckAttributeCount(size_t count);

  // parse_declaration.cc
  Decl* NewDecl(DeclKind kind);
  Decls ParseMembers(Place place);
  void ParseMember(Place place);
  void ParseMemberForCache(Place place);
  void ParseDeclaration(Place place, AttributeList attributes);
  void ParseTemplate(Place place, Specifiers specifiers);
  const Decl* ParseTemplateParameter();
  void ParseNamespace();
  void ParseUsing(const Specifiers& specifiers);
  void ParseBufferBlock(AttributeList attributes);
  void ParseAssertion();
  void ParseSpecified(Place place, Specifiers specifiers);
  const Term* ParseRecord(const Specifiers& specifiers);
  const Term* ParseEnum();
  void NameDefinition(Decl& decl);
  void ParseVariable(Place place, const Specifiers& specifiers, const Term* name);
  void ParseFunction(const Specifiers& specifiers, const Term* name);
  const Decl* ParseParameter();
  bool SkipIgnoredDeclaration();
  void Declare(const Decl& decl, uint8_t role);

  TokenId here() const { return TokenId{at_.index}; }
  Symbol symbol() const { return tokens_[at_.index].symbol; }
  std::string_view text() const { return Spelling(tokens_[at_.index], symbols_); }
  const Token& Ahead(uint32_t distance) const {
    return tokens_[std::min<size_t>(at_.index + distance, tokens_.size() - 1)];
  }
  Keyword keyword() const { return at_.keyword; }
  Position PositionOf(uint32_t index) const {
    return {index, tokens_[index].kind, words_.KeywordOf(tokens_[index].symbol)};
  }

  bool At(TokenKind kind) const { return at_.kind == kind; }
  bool AtName() const {
    return At(kIdentifier) && IsOneOf(keyword(), Keyword::kNone, Keyword::kSoftModifier);
  }
  // Most names are one token, and so need none of ParseAnyName's work.
  bool AtPlainName() const {
    return AtName() && !IsOneOf(tokens_[at_.index + 1].kind, kLess, kColonColon) &&
           depth_ < max_depth_;
  }
  // Returns the token that it passes.
  TokenId Advance() {
    const TokenId passed = here();
    if (!At(kEnd)) at_ = PositionOf(at_.index + 1);
    return passed;
  }
  bool Take(TokenKind kind) {
    if (!At(kind)) return false;
    Advance();
    return true;
  }
  bool Take(Keyword word) { return keyword() == word && Take(kIdentifier); }
  void Expect(TokenKind kind) {
    if (!Take(kind)) FailExpecting(kind);
  }
  // For a list: whether another item follows. Otherwise it takes the closing token.
  bool Before(TokenKind close) {
    if (!At(close) && !At(kEnd)) return true;
    Expect(close);
    return false;
  }
  void Deepen() {
    if (++depth_ > max_depth_) FailTooDeep();
  }
  UMBER_COLD void FailTooDeep();

  Term* NewTerm(TermKind kind, TokenId token, const Term* base = nullptr) {
    return arena_.New(Term{.kind = kind, .token = token, .base = base});
  }
  // The term that is the current token's text. The token is not kEnd.
  Term* TakeLeaf(TermKind kind) {
    Term* leaf = arena_.New(Term{.kind = kind, .token = here(), .name = symbol()});
    at_ = PositionOf(at_.index + 1);
    return leaf;
  }
  // Moves the top of a stack into the arena.
  template <typename Item>
  std::span<const Item> TakeList(std::vector<Item>& stack, size_t first) {
    const std::span<const Item> list = arena_.Copy(std::span<const Item>(stack).subspan(first));
    stack.erase(stack.begin() + static_cast<ptrdiff_t>(first), stack.end());
    return list;
  }

  std::span<const Token> tokens_;
  std::span<const InertDefinition> skipped_;  // Those that are still ahead.
  std::vector<InertDefinition>* inert_;
  Symbols& symbols_;
  Reporter& reporter_;
  Arena& arena_;
  Words words_;

  Position at_;
  bool failed_ = false;
  bool stopped_ = false;
  bool in_angles_ = false;  // `>` closes a list, and is no operator.
  bool in_function_ = false;
  uint32_t depth_ = 0;
  const uint32_t max_depth_ = reporter_.limits().nesting;
  uint32_t attempts_ = 0;    // While some are open, errors are not reported.
  uint64_t may_reread_ = 0;  // Tokens, as failed attempts can nest.
  uint32_t unnamed_count_ = 0;

  // Stacks of the lists being built.
  std::vector<const Term*> terms_;
  std::vector<const Decl*> decls_;
  std::vector<AttributeSyntax> attributes_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_SYNTAX_PARSER_H_
