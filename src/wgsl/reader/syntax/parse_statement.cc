// Statements.
#include <algorithm>

#include "base/concat.h"
#include "core/ir/op.h"
#include "wgsl/reader/limits.h"
#include "wgsl/reader/syntax/parser.h"

namespace umber::wgsl::reader {

using enum TokenKind;

bool Parser::OpenBlock(OpenFilters& filters) {
  if (!ParseAttributes()) return false;
  filters = PlaceAttributes(Place::kStatement);
  const uint32_t limit = std::min(syntax_.limits.nesting, kMaxBlockDepth);
  if (block_depth_ == limit) {
    return Fail(SpanOf(*next_), Concat("blocks are nested more than ", limit, " deep"));
  }
  if (!Expect(kOpenBrace, "to start a block")) return false;
  ++block_depth_;
  return true;
}

// Stops at whatever may end a block.
void Parser::ParseStatements() {
  while (kind() != kCloseBrace && kind() != kEnd && kind() != kContinuing &&
         !(kind() == kBreak && next_[1].kind() == kIf)) {
    Token* start = next_;
    if (ParseStatement()) continue;
    next_ = start;
    SkipStatement();
  }
}

bool Parser::CloseBlock(OpenFilters filters) {
  --block_depth_;
  if (kind() == kContinuing) {
    return Fail(SpanOf(*next_), "'continuing' must be the last statement in the body of a 'loop'");
  }
  if (kind() == kBreak) {
    return Fail(SpanOf(*next_), "'break if' must be the last statement in a 'continuing' block");
  }
  if (!Expect(kCloseBrace, "to end the block")) return false;
  CloseFilters(filters);
  return true;
}

bool Parser::ParseBlock() {
  OpenFilters filters;
  if (!OpenBlock(filters)) return false;
  const uint32_t outer = scopes_.Enter();
  ParseStatements();
  scopes_.Leave(outer);
  return CloseBlock(filters);
}

bool Parser::ParseStatement() {
  bool parsed = true;
  switch (kind()) {
    case kAt:
    case kOpenBrace:
    case kIf:
    case kSwitch:
    case kLoop:
    case kFor:
    case kWhile: return ParseCompoundStatement();
    case kBreak:
    case kContinue:
    case kReturn: parsed = ParseJump(); break;
    case kDiscard: Add(NodeKind::kDiscard, SpanOf(*next_++)); break;
    case kConstAssert: parsed = ParseConstAssert(); break;
    case kSemicolon: break;
    default: parsed = ParseSimpleStatement();
  }
  return parsed && Expect(kSemicolon, "after the statement");
}

bool Parser::ParseCompoundStatement() {
  if (!ParseAttributes()) return false;
  const OpenFilters filters = PlaceAttributes(Place::kStatement);
  const JumpContext outer_jumps = jumps_;
  bool parsed = false;
  switch (kind()) {
    case kOpenBrace: parsed = ParseBlock(); break;
    case kIf: parsed = ParseIf(); break;
    case kSwitch: parsed = ParseSwitch(); break;
    case kLoop: parsed = ParseLoop(); break;
    case kWhile: parsed = ParseWhile(); break;
    case kFor: {
      const uint32_t outer = scopes_.Enter();
      parsed = ParseFor();
      scopes_.Leave(outer);
      break;
    }
    default: Expected("a block or a control-flow statement after the attribute");
  }
  jumps_ = outer_jumps;
  if (parsed) CloseFilters(filters);
  return parsed;
}

// What can also start a `for`.
bool Parser::ParseSimpleStatement() {
  NodeKind declared = NodeKind::kVar;
  switch (kind()) {
    case kVar: break;
    case kLet: declared = NodeKind::kLet; break;
    case kConst: declared = NodeKind::kConst; break;
    default: return ParseAssignmentOrCall();
  }
  Token name = *next_;
  if (!ParseVariableOrValue(declared, name)) return false;
  DeclareLocal(name);
  return true;
}

bool Parser::ParseAssignmentOrCall() {
  const SourceOffset begin = next_->begin();
  if (Accept(kUnderscore)) {
    if (!Expect(kEqual, "after '_'") || !ParseValue()) return false;
    Add(NodeKind::kPhonyAssign, {begin, expression_end_});
    return true;
  }

  // The target is parsed as any unary expression. One that the grammar does not allow on the left
  // is never a reference, so the checker refuses it.
  const TokenKind first = kind();
  if (first != kIdentifier && first != kStar && first != kAnd && first != kOpenParen) {
    return Expected("a statement");
  }
  if (!ParseUnary()) return false;

  const Token op = *next_;
  if (op.kind() == kPlusPlus || op.kind() == kMinusMinus) {
    SetUse(Use::kTarget);
    ++next_;
    Add(NodeKind::kIncrement, SpanFrom(begin), 0, Index(op.kind() == kPlusPlus ? kPlus : kMinus));
    return true;
  }
  if (op.kind() != kEqual && !IsCompoundAssignment(op.kind())) {
    if (first != kIdentifier || syntax_.nodes.back().kind != NodeKind::kCall) {
      return Expected("an assignment or a call");
    }
    Add(NodeKind::kCallStatement, {begin, expression_end_});
    return true;
  }

  SetUse(Use::kTarget);
  if (op.kind() != kEqual) Add(NodeKind::kCompoundBegin, {begin, expression_end_});
  ++next_;
  if (!ParseValue()) return false;
  const Span span = {begin, expression_end_};
  if (op.kind() == kEqual) {
    Add(NodeKind::kAssign, span);
  } else {
    Add(NodeKind::kCompoundAssign, span, 0, Index(OperatorOf(op.kind())));
  }
  return true;
}

bool Parser::ParseJump() {
  const Token keyword = *next_++;
  const Span span = SpanOf(keyword);
  if (keyword.kind() == kReturn) {
    if (jumps_.in_continuing) return Fail(span, "a 'continuing' block cannot return");
    const bool has_value = kind() != kSemicolon;
    if (has_value && !ParseValue()) return false;
    Add(NodeKind::kReturn, span, 0, has_value ? 1 : 0);
    return true;
  }

  const bool is_break = keyword.kind() == kBreak;
  switch (is_break ? jumps_.break_target : jumps_.continue_target) {
    case JumpContext::Target::kNone:
      return Fail(span, is_break ? "'break' must be in a loop or a 'switch'"
                                 : "'continue' must be in a loop");
    case JumpContext::Target::kContinuing:
      return Fail(span, is_break
                            ? "'break' cannot leave a 'continuing' block; end it with 'break if'"
                            : "'continue' cannot restart a 'continuing' block");
    case JumpContext::Target::kAllowed: break;
  }
  if (!is_break && jumps_.first_continue != nullptr) {
    *jumps_.first_continue = std::min(*jumps_.first_continue, span.begin);
  }
  Add(is_break ? NodeKind::kBreak : NodeKind::kContinue, span);
  return true;
}

bool Parser::ParseIf() {
  uint32_t clauses = 0;
  for (;;) {
    const Span keyword = SpanOf(*next_++);
    if (!ParseValue()) return false;
    Add(NodeKind::kIf, keyword);
    ++clauses;
    if (!ParseBlock()) return false;
    if (kind() != kElse) break;
    Add(NodeKind::kElse, SpanOf(*next_++));
    if (kind() == kIf) continue;
    if (!ParseBlock()) return false;
    break;
  }
  for (; clauses > 0; --clauses) Add(NodeKind::kEndIf, SpanOf(next_[-1]));
  return true;
}

bool Parser::ParseSwitch() {
  const Span keyword = SpanOf(*next_++);
  OpenFilters filters;
  if (!ParseValue()) return false;
  Add(NodeKind::kSwitch, keyword);
  if (!OpenBlock(filters)) return false;

  jumps_.break_target = JumpContext::Target::kAllowed;
  std::optional<Span> default_span;
  while (kind() != kCloseBrace) {
    if (ParseCase(default_span)) continue;
    --block_depth_;
    return false;
  }
  if (!default_span) diagnostics_.Error(keyword, "a 'switch' must have a 'default' clause");
  Add(NodeKind::kEndSwitch, keyword);
  return CloseBlock(filters);
}

bool Parser::ParseCase(std::optional<Span>& default_span) {
  const Span keyword = SpanOf(*next_);
  const bool has_list = Accept(kCase);
  if (!has_list && kind() != kDefault) return Expected("'case', 'default' or '}'");

  uint32_t selectors = 0;
  bool is_default = false;
  do {
    if (kind() != kDefault) {
      if (!ParseValue()) return false;
      ++selectors;
      continue;
    }
    if (default_span) {
      diagnostics_.Error(SpanOf(*next_), "a 'switch' can have only one 'default'")
          .Note(*default_span, "the first is here");
    }
    default_span = SpanOf(*next_++);
    is_default = true;
  } while (has_list && Accept(kComma) && kind() != kColon && kind() != kOpenBrace && kind() != kAt);
  Accept(kColon);
  Add(NodeKind::kCase, keyword, selectors, is_default ? 1 : 0);
  return ParseBlock();
}

Parser::JumpContext Parser::EnterLoop(SourceOffset* first_continue) {
  return {JumpContext::Target::kAllowed, JumpContext::Target::kAllowed, jumps_.in_continuing,
          first_continue};
}

bool Parser::ParseLoop() {
  const Span keyword = SpanOf(*next_++);
  Add(NodeKind::kLoop, keyword);
  OpenFilters filters;
  if (!OpenBlock(filters)) return false;

  SourceOffset first_continue = kNoOffset;
  jumps_ = EnterLoop(&first_continue);
  const uint32_t outer = scopes_.Enter();
  ParseStatements();
  bool parsed = true;
  if (kind() == kContinuing) {
    scopes_.MarkSkippedBy(first_continue);
    parsed = ParseContinuing();
  }
  scopes_.Leave(outer);
  jumps_.first_continue = nullptr;
  Add(NodeKind::kEndLoop, keyword);
  return CloseBlock(filters) && parsed;
}

bool Parser::ParseContinuing() {
  Add(NodeKind::kContinuing, SpanOf(*next_++));
  OpenFilters filters;
  if (!OpenBlock(filters)) return false;

  jumps_ = {JumpContext::Target::kContinuing, JumpContext::Target::kContinuing, true, nullptr};
  const uint32_t outer = scopes_.Enter();
  ParseStatements();
  bool parsed = true;
  if (kind() == kBreak) {
    const Span keyword = SpanOf(*next_);
    next_ += 2;
    parsed = ParseValue() && Expect(kSemicolon, "after the condition");
    Add(NodeKind::kBreakIf, keyword);
  }
  scopes_.Leave(outer);
  return CloseBlock(filters) && parsed;
}

bool Parser::ParseFor() {
  const Span keyword = SpanOf(*next_++);
  if (!Expect(kOpenParen, "after 'for'")) return false;
  if (kind() != kSemicolon && !ParseSimpleStatement()) return false;
  if (!Expect(kSemicolon, "after the loop's initializer")) return false;

  Add(NodeKind::kLoop, keyword, 0, core::kSourceFor);
  if (kind() != kSemicolon) {
    if (!ParseValue()) return false;
    Add(NodeKind::kWhile, keyword);
  }
  if (!Expect(kSemicolon, "after the loop's condition")) return false;

  // The update is written before the body, and runs after it.
  std::vector<Node>& nodes = syntax_.nodes;
  const uint32_t update_start = node_count();
  if (kind() != kCloseParen) {
    Add(NodeKind::kContinuing, SpanOf(*next_));
    if (!ParseAssignmentOrCall()) return false;
  }
  if (!Expect(kCloseParen, "after the loop's update")) return false;
  const size_t waiting = for_updates_.size();
  for_updates_.insert(for_updates_.end(), nodes.begin() + update_start, nodes.end());
  nodes.resize(update_start);

  jumps_ = EnterLoop(nullptr);
  const bool parsed = ParseBlock();
  nodes.insert(nodes.end(), for_updates_.begin() + static_cast<ptrdiff_t>(waiting),
               for_updates_.end());
  for_updates_.resize(waiting);
  Add(NodeKind::kEndLoop, keyword);
  return parsed;
}

bool Parser::ParseWhile() {
  const Span keyword = SpanOf(*next_++);
  Add(NodeKind::kLoop, keyword, 0, core::kSourceWhile);
  if (!ParseValue()) return false;
  Add(NodeKind::kWhile, keyword);
  jumps_ = EnterLoop(nullptr);
  if (!ParseBlock()) return false;
  Add(NodeKind::kEndLoop, keyword);
  return true;
}

}  // namespace umber::wgsl::reader
