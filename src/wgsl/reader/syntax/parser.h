// Turns tokens into a syntax tree, by recursive descent, and binds the names of locals. It also
// applies the rules that need no types: where attributes and jumps may go, and redeclaration.
#ifndef UMBER_WGSL_READER_SYNTAX_PARSER_H_
#define UMBER_WGSL_READER_SYNTAX_PARSER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/compiler.h"
#include "base/diagnostics.h"
#include "base/word_reader.h"
#include "wgsl/reader/syntax/lexer.h"
#include "wgsl/reader/syntax/scopes.h"
#include "wgsl/reader/syntax/syntax.h"

namespace umber::core {
class Constants;
}  // namespace umber::core

namespace umber::wgsl::reader {

// A function that returns bool returns false after a syntax error, and its caller gives up until
// a statement or a declaration can be skipped. Other errors leave the tree well formed.
class Parser {
 public:
  Parser(const SourceFile& file, Tokens tokens, const Symbols& symbols, core::Constants& constants,
         Diagnostics& diagnostics, Syntax& syntax);

  // Returns whether the tree is fit to check.
  bool ParseModule();

 private:
  // Where attributes were written.
  enum class Place : uint8_t {
    kNowhere,
    kGlobalVariable,
    kOverride,
    kStructMember,
    kFunction,
    kParameter,
    kReturnType,
    kStatement,
  };

  struct WrittenAttribute {
    AttributeKind kind;
    Span span;
  };

  struct DiagnosticControl {
    std::optional<Severity> severity;
    Symbol rule;
    Symbol subrule;  // In the form `a.b`.
    Span span;
    bool may_repeat = false;  // With the same severity.
  };

  // The filters that attributes opened, whose ends are not yet known.
  struct OpenFilters {
    uint32_t first = 0;
    uint32_t end = 0;
  };

  // What a jump at the current statement may do.
  struct JumpContext {
    enum class Target : uint8_t { kNone, kAllowed, kContinuing };
    Target break_target = Target::kNone;
    Target continue_target = Target::kNone;
    bool in_continuing = false;
    SourceOffset* first_continue = nullptr;  // Of the innermost loop.
  };

  // parser.cc
  TokenKind kind() const { return next_->kind(); }
  bool Accept(TokenKind wanted) {
    if (kind() != wanted) return false;
    ++next_;
    return true;
  }
  bool Expect(TokenKind wanted, std::string_view purpose) {
    return Accept(wanted) || ExpectedToken(wanted, purpose);
  }
  Span SpanOf(Token token) const {
    if (IsWord(token.kind())) return SpanOfWord(token);
    return {token.begin(), token.begin() + token.length()};
  }
  Span SpanOfWord(Token token) const {
    return {token.begin(), token.begin() + syntax_.words[Index(token.symbol())].size};
  }
  // From `begin` to the end of the last token taken.
  Span SpanFrom(SourceOffset begin) const { return {begin, SpanOf(next_[-1]).end}; }
  uint32_t node_count() const { return static_cast<uint32_t>(syntax_.nodes.size()); }
  UMBER_ALWAYS_INLINE void Add(NodeKind kind, Span span, uint32_t data = 0, uint32_t detail = 0) {
    syntax_.nodes.push_back({kind, static_cast<uint8_t>(detail), Use::kAsIs, data, span});
  }
  void SetUse(Use use) { syntax_.nodes.back().use = use; }
  UMBER_COLD UMBER_NOINLINE bool ExpectedToken(TokenKind wanted, std::string_view purpose);
  UMBER_COLD UMBER_NOINLINE bool Expected(std::string_view what);
  UMBER_COLD UMBER_NOINLINE bool Fail(Span span, std::string message);
  bool ExpectName(std::string_view what, Token& name) {
    name = *next_;
    return Accept(TokenKind::kIdentifier) || Expected(what);
  }
  bool ExpectOneOf(std::span<const std::string_view> names, std::string_view what, uint32_t& index);
  void SkipStatement();

  // parse_declaration.cc
  bool ParseDirective();
  bool ParseDeclaration(Declaration& declaration);
  bool ParseVariableOrValue(NodeKind declared, Token& name);
  bool ParseStruct(Token& name);
  bool ParseFunction(Token& name);
  bool ParseFunctionSignature();
  bool ParseConstAssert();
  void DeclareLocal(Token name);

  // parse_attribute.cc
  bool ParseAttributes() { return kind() != TokenKind::kAt || ParseAttributeList(); }
  bool ParseAttributeList();
  bool ParseAttribute();
  bool ParseAttributeExpressions(AttributeKind attribute, uint32_t& count);
  bool ParseBuiltinArguments(Enumerants& arguments);
  bool ParseInterpolateArguments(Enumerants& arguments);
  bool ParseDiagnosticControl(bool directive);
  OpenFilters PlaceAttributes(Place place) {
    return attributes_.empty() ? OpenFilters() : PlaceWrittenAttributes(place);
  }
  // Where no diagnostic filter is allowed.
  bool ParseAttributesOf(Place place) {
    if (!ParseAttributes()) return false;
    PlaceAttributes(place);
    return true;
  }
  OpenFilters PlaceWrittenAttributes(Place place);
  OpenFilters OpenFiltersAt(SourceOffset begin);
  void CloseFilters(OpenFilters filters);

  // parse_statement.cc
  bool OpenBlock(OpenFilters& filters);
  void ParseStatements();
  bool CloseBlock(OpenFilters filters);
  bool ParseBlock();
  bool ParseStatement();
  bool ParseCompoundStatement();
  bool ParseSimpleStatement();
  bool ParseAssignmentOrCall();
  bool ParseJump();
  bool ParseIf();
  bool ParseSwitch();
  bool ParseCase(std::optional<Span>& default_span);
  bool ParseLoop();
  bool ParseContinuing();
  bool ParseFor();
  bool ParseWhile();
  JumpContext EnterLoop(SourceOffset* first_continue);

  // parse_expression.cc
  bool ParseExpression(Use use);
  bool ParseValue() { return ParseExpression(Use::kValue); }
  bool ParseOperators(SourceOffset begin);
  bool ParseShortCircuits(SourceOffset begin);
  bool ParseRestOfComparison(SourceOffset begin);
  bool ParseRestOfShift(SourceOffset begin);
  bool ParseRestOfProduct(SourceOffset begin);
  TokenKind TakeOperator();
  bool ParseUnaryRhs(SourceOffset begin);
  void AddBinary(TokenKind op, SourceOffset begin);
  bool ParseUnary();
  bool ParsePrefixed();
  bool ParsePrimary();
  bool ParsePostfixes(SourceOffset begin);
  bool ParseNameOrCall();
  bool ParseName();
  bool ParseTemplateList(SourceOffset begin);
  bool ParseType();
  bool ParseList(TokenKind close, Use use, uint32_t& count);
  void ParseNumber();
  bool EnterExpression();
  UMBER_COLD bool RefuseNesting();
  UMBER_COLD bool RefuseOperator();
  UMBER_COLD void RefuseSkipped(const Scopes::Local& local);

  // parse_number.cc
  uint32_t ReadNumber(Token token);

  std::string_view text_;
  const TextEnd text_end_;
  const Symbols& symbols_;
  core::Constants& constants_;
  Diagnostics& diagnostics_;
  Syntax& syntax_;

  Room<Token> tokens_;
  Token* next_;
  SourceOffset expression_end_ = 0;   // Of the last expression, with its parentheses.
  const Token* failed_at_ = nullptr;  // The furthest syntax error.
  bool well_formed_ = true;
  uint32_t expression_depth_ = 0;
  uint32_t block_depth_ = 0;

  Scopes scopes_;
  JumpContext jumps_;
  std::vector<uint32_t> last_mentioned_in_;  // By Symbol: a declaration's place plus one.
  std::vector<WrittenAttribute> attributes_;
  std::vector<DiagnosticControl> controls_;
  std::vector<Token> parameters_;
  std::vector<Node> for_updates_;  // A stack: each waits for the end of its loop's body.
  WordCache<7> numbers_;           // Their ConstIds.
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_SYNTAX_PARSER_H_
