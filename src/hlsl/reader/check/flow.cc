#include "hlsl/reader/check/flow.h"

#include <utility>
#include <vector>

namespace umber::hlsl::reader {
namespace {

bool IsConnective(const Expr& expression) {
  return expression.is_logical && expression.kind != ExprKind::kUnary;
}

}  // namespace

// `x && false` is no constant, but is never true.
std::optional<bool> Flow::TruthOf(const Expr& condition) {
  std::vector<const Expr*> chain;
  const Expr* first = &condition;
  for (; first->is_logical; first = &first->operand(0)) chain.push_back(first);
  work_.CountSteps(1 + chain.size());
  const std::optional<int64_t> value = work_.exhausted() ? std::nullopt : fold_(*first);
  std::optional<bool> truth = value ? std::optional(*value != 0) : std::nullopt;
  for (; !chain.empty(); chain.pop_back()) {
    const Expr& link = *chain.back();
    const bool decisive = link.op == core::Op::kOr;
    if (link.kind == ExprKind::kUnary) {
      if (truth) truth = !*truth;
    } else if (truth != decisive) {
      const std::optional<bool> second = TruthOf(link.operand(1));
      if (truth || second == decisive) truth = second;
    }
  }
  return truth;
}

std::optional<bool> Flow::Test(const Expr* condition) {
  WalkExpression(condition);
  return condition != nullptr ? TruthOf(*condition) : true;
}

void Flow::WalkExpression(const Expr* root) {
  if (root == nullptr || !visit_) return;
  std::vector<std::pair<const Expr*, bool>> pending = {{root, false}};
  while (!pending.empty() && !work_.exhausted()) {
    const auto [next, is_narrowed] = pending.back();
    pending.pop_back();
    if (next->kind == ExprKind::kIndex) (*visit_)(*next, is_narrowed);
    size_t skipped = next->operands.size();
    if (next->kind == ExprKind::kConditional || next->kind == ExprKind::kSelect) {
      if (const std::optional<bool> truth = TruthOf(next->operand(0))) skipped = *truth ? 2 : 1;
    } else if (IsConnective(*next) && TruthOf(next->operand(0)) == (next->op == core::Op::kOr)) {
      skipped = 1;
    }
    for (size_t i = next->operands.size(); i-- != 0;) {
      if (i != skipped) pending.emplace_back(next->operands[i], i == 0 && IsPart(next->kind));
    }
  }
}

bool Flow::WalkList(const Stmt* first) {
  for (; first != nullptr; first = first->next) {
    if (!WalkStatement(*first)) return false;
  }
  return true;
}

bool Flow::WalkStatement(const Stmt& statement) {
  switch (statement.kind) {
    case StmtKind::kBlock: return WalkList(statement.body);
    case StmtKind::kExpression: WalkExpression(statement.expression); return true;
    case StmtKind::kDeclare: WalkExpression(statement.variable->initializer); return true;
    case StmtKind::kIf: return WalkIf(statement);
    case StmtKind::kFor:
    case StmtKind::kWhile:
    case StmtKind::kDoWhile: return WalkLoop(statement);
    case StmtKind::kSwitch: return WalkSwitch(statement);
    case StmtKind::kBreak: jumps_.breaks = true; return false;
    case StmtKind::kContinue: jumps_.continues = true; return false;
    case StmtKind::kReturn: WalkExpression(statement.expression); return false;
    case StmtKind::kCase:
    case StmtKind::kDiscard: return true;
  }
  UMBER_UNREACHABLE();
}

bool Flow::WalkIf(const Stmt& statement) {
  bool goes_on = false;
  const Stmt* rest = &statement;
  do {
    const std::optional<bool> truth = Test(rest->expression);
    if (truth != false) goes_on |= WalkList(rest->body);
    if (truth == true) return goes_on;
    rest = rest->otherwise;
  } while (rest != nullptr && rest->kind == StmtKind::kIf && rest->next == nullptr);
  return WalkList(rest) || goes_on;
}

bool Flow::WalkLoop(const Stmt& loop) {
  const bool tests_first = loop.kind != StmtKind::kDoWhile;
  std::optional<bool> truth = tests_first ? Test(loop.expression) : true;
  if (truth == false) return true;
  const Jumps outer = std::exchange(jumps_, {});
  if (WalkList(loop.body) || jumps_.continues) {
    if (loop.kind == StmtKind::kFor) WalkExpression(loop.step);
    if (!tests_first) truth = Test(loop.expression);
  }
  return std::exchange(jumps_, outer).breaks || truth != true;
}

bool Flow::WalkSwitch(const Stmt& statement) {
  WalkExpression(statement.expression);
  const std::optional<int64_t> selector = fold_(*statement.expression);
  const auto may_match = [&](const Stmt& label) {
    return label.expression != nullptr && (!selector || fold_(*label.expression) == selector);
  };
  bool always_matches = !selector && statement.covers_enum;
  bool has_default = false;
  for (const Stmt* next = statement.body; next != nullptr; next = next->next) {
    if (next->kind != StmtKind::kCase) continue;
    always_matches |= selector && may_match(*next);
    has_default |= next->expression == nullptr;
  }

  const bool outer_breaks = std::exchange(jumps_.breaks, false);
  bool reached = false;
  for (const Stmt* next = statement.body; next != nullptr; next = next->next) {
    if (next->kind == StmtKind::kCase) {
      reached |= next->expression != nullptr ? may_match(*next) : !always_matches;
    } else if (reached) {
      reached = WalkStatement(*next);
    }
  }
  return std::exchange(jumps_.breaks, outer_breaks) || reached || !(always_matches || has_default);
}

}  // namespace umber::hlsl::reader
