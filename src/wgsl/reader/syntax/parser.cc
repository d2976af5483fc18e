// The module's outline, syntax errors, and recovery from them.
#include "wgsl/reader/syntax/parser.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/name_suggester.h"

namespace umber::wgsl::reader {

using enum TokenKind;

Parser::Parser(const SourceFile& file, Tokens tokens, const Symbols& symbols,
               core::Constants& constants, Diagnostics& diagnostics, Syntax& syntax)
    : text_(file.text),
      text_end_(file.text),
      symbols_(symbols),
      constants_(constants),
      diagnostics_(diagnostics),
      syntax_(syntax),
      tokens_(std::move(tokens.tokens)),
      next_(tokens_.data()),
      scopes_(tokens.words.size()),
      last_mentioned_in_(tokens.words.size()) {
  syntax_.words = std::move(tokens.words);
  syntax_.nodes.reserve(tokens.count * 3 / 4 + 4);
  syntax_.mentions.reserve(tokens.count / 8 + 8);
  syntax_.declarations.reserve(tokens.count / 32 + 8);
  attributes_.reserve(4);
}

bool Parser::ParseModule() {
  while (kind() == kEnable || kind() == kRequires || kind() == kDiagnostic) {
    Token* start = next_;
    if (ParseDirective()) continue;
    next_ = start;
    SkipStatement();
  }
  if (!controls_.empty()) OpenFiltersAt(0);

  while (kind() != kEnd) {
    if (Accept(kSemicolon)) continue;
    Token* start = next_;
    Declaration declaration = {};
    declaration.first_node = node_count();
    declaration.first_mention = static_cast<uint32_t>(syntax_.mentions.size());
    if (!ParseDeclaration(declaration)) {
      next_ = start;
      SkipStatement();
      Accept(kCloseBrace);
      continue;
    }
    declaration.end_node = node_count();
    declaration.end_mention = static_cast<uint32_t>(syntax_.mentions.size());
    syntax_.declarations.push_back(declaration);
  }
  return well_formed_;
}

bool Parser::Fail(Span span, std::string message) {
  // An enclosing construct often fails at the same token, for the same cause.
  if (failed_at_ == nullptr || next_ > failed_at_) {
    diagnostics_.Error(span, std::move(message));
    failed_at_ = next_;
  }
  well_formed_ = false;
  return false;
}

bool Parser::Expected(std::string_view what) {
  const Span span = SpanOf(*next_);
  const std::string_view found = text_.substr(span.begin, span.end - span.begin);
  if (kind() == kEnd) return Fail(span, Concat("expected ", what, ", but the file ends here"));
  if (kind() == kReserved) return Fail(span, Concat("'", found, "' is a reserved word in WGSL"));

  std::string_view aside;
  if (kind() == kOpenTemplate || kind() == kCloseTemplate) {
    aside = " of a template list; to compare values here, add parentheses";
  } else if (next_ != tokens_.data() && next_[-1].kind() == kCloseTemplate && block_depth_ > 0) {
    aside = " after a template list; if '<' and '>' compare values here, add parentheses";
  }
  const std::string_view article = IsWord(kind()) && kind() != kIdentifier ? "the keyword " : "";
  return Fail(span, Concat("expected ", what, ", but found ", article, "'", found, "'", aside));
}

bool Parser::ExpectedToken(TokenKind wanted, std::string_view purpose) {
  const std::string what = Concat("'", Spelling(wanted), "' ", purpose);
  if (wanted == kSemicolon) {
    // A semicolon that is missing at the end of a line is shown there.
    const Span previous = SpanOf(next_[-1]);
    const std::string_view gap = text_.substr(previous.end, next_->begin() - previous.end);
    if (gap.find('\n') != std::string_view::npos) return Fail(previous, Concat("expected ", what));
  }
  return Expected(what);
}

// Takes a context-dependent name. An empty entry matches nothing.
bool Parser::ExpectOneOf(std::span<const std::string_view> names, std::string_view what,
                         uint32_t& index) {
  if (!IsWord(kind())) return Expected(Concat("the name of ", what));
  const std::string_view name = symbols_[next_->symbol()];
  index = static_cast<uint32_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) {
    std::string hint = NameSuggester(name).Consider(names).Hint();
    if (hint.empty() && names.size() <= 7) {
      for (const std::string_view known : names) {
        hint += Concat(hint.empty() ? "; the choices are '" : ", '", known, "'");
      }
    }
    return Fail(SpanOf(*next_), Concat("'", name, "' is not ", what, hint));
  }
  ++next_;
  return true;
}

// From the start of a statement or declaration, skips to its end, or to the `}` that cuts it off.
void Parser::SkipStatement() {
  attributes_.clear();
  controls_.clear();
  expression_depth_ = 0;
  const bool ends_at_semicolon = kind() != kFor && kind() != kFn;
  for (uint32_t depth = 0; kind() != kEnd;) {
    if (kind() == kCloseBrace && depth == 0) return;
    const TokenKind taken = next_++->kind();
    if (taken == kOpenBrace) ++depth;
    if (taken == kCloseBrace && --depth == 0 && kind() != kElse) return;
    if (taken == kSemicolon && depth == 0 && ends_at_semicolon && next_ > failed_at_) return;
  }
}

}  // namespace umber::wgsl::reader
