#include "hlsl/reader/syntax/parser.h"

#include <utility>

#include "base/concat.h"
#include "hlsl/reader/limits.h"

namespace umber::hlsl::reader {

Parser::Parser(std::span<const Token> tokens, std::span<const InertDefinition> skipped,
               Symbols& symbols, Reporter& reporter, Arena& arena,
               std::vector<InertDefinition>* inert)
    : tokens_(tokens),
      skipped_(skipped),
      inert_(inert),
      symbols_(symbols),
      reporter_(reporter),
      arena_(arena),
      words_(symbols),
      at_(PositionOf(0)),
      may_reread_(kMaxRereadsOfToken * (tokens.size() + uint64_t{max_depth_} * max_depth_)) {
  terms_.reserve(32);
  decls_.reserve(32);
}

Decls Parser::ParseSource() {
  while (!At(kEnd)) ParseMember(Place::kNamespace);
  return TakeList(decls_, 0);
}

void Parser::Fail(std::string message) {
  if (!failed_ && (attempts_ == 0 || stopped_)) reporter_.Error(here(), std::move(message));
  failed_ = true;
  at_ = {at_.index, kEnd};
}

void Parser::FailExpecting(std::string_view what) {
  if (failed_ || attempts_ != 0) return Fail("");
  if (At(kEnd)) return Fail(Concat("expected ", what, ", but the source ends"));
  if (keyword() == Keyword::kReserved) return Fail(Concat("HLSL has no '", text(), "'"));
  Fail(Concat("expected ", what, ", but found '", text(), "'"));
}

// No other reading of the tokens can help.
void Parser::Stop(std::string message) {
  stopped_ = true;
  Fail(std::move(message));
}

void Parser::FailTooDeep() { Stop(Concat("nesting is deeper than the limit of ", max_depth_)); }

void Parser::FailExpecting(TokenKind kind) { FailExpecting(Concat("'", Spelling(kind), "'")); }

Symbol Parser::ExpectName() {
  if (!AtName()) {
    FailExpecting("a name");
    return Symbol::kNone;
  }
  return tokens_[Index(Advance())].symbol;
}

bool Parser::TakeClosingAngle() {
  switch (at_.kind) {
    case kGreater: Advance(); return true;
    case kShiftRight: at_.kind = kGreater; return true;
    case kGreaterEqual: at_.kind = kEqual; return true;
    case kShiftRightEqual: at_.kind = kGreaterEqual; return true;
    default: return false;
  }
}

void Parser::SkipBalanced(TokenKind open, TokenKind close) {
  Expect(open);
  for (uint32_t depth = 1; depth != 0; Advance()) {
    if (At(kEnd)) return Expect(close);
    if (At(open)) ++depth;
    if (At(close)) --depth;
  }
}

Parser::Position Parser::BeginAttempt() {
  ++attempts_;
  return at_;
}

// Keeps what was parsed if asked to and there was no error. Otherwise goes back to the start.
bool Parser::EndAttempt(Position start, bool keep) {
  --attempts_;
  if (keep && !failed_) return true;
  if (stopped_ || start.kind == kEnd) return false;
  may_reread_ -= std::min<uint64_t>(may_reread_, at_.index - start.index);
  at_ = start;
  failed_ = false;
  if (may_reread_ == 0)
    Stop(Concat("telling comparisons from template arguments passes the limit of ",
                kMaxRereadsOfToken, " readings of each token"));
  return false;
}

Term* Parser::NewTerm(TermKind kind, TokenId token, const Term* base, const Term* item) {
  struct TermAndItem {
    Term term;
    const Term* item;
  };
  TermAndItem* both = arena_.New(TermAndItem{{.kind = kind, .token = token, .base = base}, item});
  both->term.items = {&both->item, 1};
  return &both->term;
}

}  // namespace umber::hlsl::reader
