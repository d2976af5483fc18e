// Statements.
#include <algorithm>
#include <utility>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

Site SiteOf(StmtKind kind) {
  switch (kind) {
    case StmtKind::kIf: return kOnIf;
    case StmtKind::kSwitch: return kOnSwitch;
    case StmtKind::kFor:
    case StmtKind::kWhile:
    case StmtKind::kDoWhile: return kOnLoop;
    default: return kOnNothing;
  }
}

bool HasLabel(const Statement& statement) {
  if (statement.kind != StmtKind::kBlock) return statement.kind == StmtKind::kCase;
  for (const Statement* item = statement.body; item != nullptr; item = item->next) {
    if (HasLabel(*item)) return true;
  }
  return false;
}

// The local variable that holds a ray query, through any other names for it. Null if none does.
const Variable* LocalQueryOf(const Expr* query) {
  while (query->kind == ExprKind::kVariable && query->variable->storage == Storage::kLocal) {
    const Expr* initializer = query->variable->initializer;
    if (initializer == nullptr || IsOneOf(initializer->kind, ExprKind::kConstruct, ExprKind::kCall))
      return query->variable;
    if (initializer->kind == ExprKind::kVariable && initializer->variable == query->variable) break;
    query = initializer;
  }
  return nullptr;
}

}  // namespace

// Directly in a switch, statements are gathered for FinishSwitch.
Stmt* Checker::AddStmt(StmtKind kind, TokenId token, const Expr* expression) {
  Stmt* stmt = arena_.New(Stmt{.kind = kind, .token = token, .expression = expression});
  if (context_.labels != nullptr) {
    context_.labels->stmts.push_back(stmt);
  } else {
    context_.block->Append(stmt);
  }
  return stmt;
}

// The statements of a branch or a loop's body, in a scope of their own.
const Stmt* Checker::CheckBranch(const Statement* statement) {
  if (statement == nullptr) return nullptr;
  StmtList block;
  const ContextChange change(*this);
  OpenLocalScope();
  context_.block = &block;
  context_.labels = nullptr;
  if (statement->kind != StmtKind::kBlock || !statement->attributes.empty()) {
    CheckStatement(*statement);
  } else {
    CheckItems(*statement);
  }
  return block.first();
}

void Checker::CheckStatement(const Statement& statement) {
  const Step step(*this, statement.token);
  if (!step) return;
  if (!context_.in_loop) context_.unordered_from = statement.token;
  const Hints hints = statement.attributes.empty() ? Hints{} : CheckHints(statement);
  switch (statement.kind) {
    case StmtKind::kBlock: return CheckBlock(statement);
    case StmtKind::kExpression:
      WarnOfUnusedResult(*AddStmt(StmtKind::kExpression, statement.token,
                                  Concrete(CheckExpression(*statement.term)))
                              ->expression);
      return;
    case StmtKind::kDeclare:
      for (const Decl* decl : statement.declarations) CheckDeclaration(*decl);
      return;
    case StmtKind::kIf: return CheckIf(statement, hints.hint);
    case StmtKind::kFor:
    case StmtKind::kWhile:
    case StmtKind::kDoWhile: return CheckLoop(statement, hints);
    case StmtKind::kSwitch: return CheckSwitch(statement, hints.hint);
    case StmtKind::kCase: return CheckCase(statement);
    case StmtKind::kBreak:
      if (!context_.in_loop && !context_.in_switch) {
        Error(statement.token, "'break' must be in a loop or a switch");
      }
      break;
    case StmtKind::kContinue:
      if (!context_.in_loop) Error(statement.token, "'continue' must be in a loop");
      break;
    case StmtKind::kDiscard: break;
    case StmtKind::kReturn: return CheckReturn(statement);
  }
  AddStmt(statement.kind, statement.token);
}

Checker::Hints Checker::CheckHints(const Statement& statement) {
  Hints hints;
  for (const Attribute& attribute : CheckAttributes(statement.attributes, SiteOf(statement.kind))) {
    const AttributeKind kind = attribute.kind;
    core::Flags hint = 0;
    if (kind == AttributeKind::kUnroll || kind == AttributeKind::kFlatten) hint = core::kPreferFlat;
    if (kind == AttributeKind::kLoop || kind == AttributeKind::kBranch) hint = core::kPreferBranch;
    if (hint == 0) continue;
    if (hints.hint != 0 && hints.hint != hint) {
      Error(attribute.token, SiteOf(statement.kind) == kOnLoop
                                 ? "a loop cannot have both 'unroll' and 'loop'; keep one of them"
                                 : "'branch' and 'flatten' conflict; keep one of them");
    }
    hints.hint = hint;
    if (attribute.arguments.empty()) continue;
    const Expr* argument = attribute.arguments[0].expression;
    const std::optional<int64_t> count = FoldInteger(argument);
    if (count && *count > 0) {
      hints.unroll_count = static_cast<uint32_t>(std::min<int64_t>(*count, UINT32_MAX));
    } else {
      Error(attribute.token,
            Concat("the count of 'unroll' must be ", count ? "positive" : "a constant integer",
                   "; write [unroll(4)], for example, or [unroll] for no count"));
    }
  }
  return hints;
}

// A block with a label in it is spliced into its switch.
void Checker::CheckBlock(const Statement& block) {
  if (context_.labels == nullptr || !HasLabel(block)) {
    Statement plain = block;
    plain.attributes = {};
    const Stmt* body = CheckBranch(&plain);
    AddStmt(StmtKind::kBlock, block.token)->body = body;
    return;
  }
  const ContextChange change(*this);
  OpenLocalScope();
  CheckItems(block);
}

void Checker::CheckIf(const Statement& statement, core::Flags hint) {
  const ContextChange change(*this);
  if (statement.start != nullptr) {
    OpenLocalScope();
    CheckStatement(*statement.start);
  }
  const Statement* link = &statement;
  Stmt* stmt = AddStmt(StmtKind::kIf, link->token, CheckCondition(*link->term));
  stmt->hint = hint;
  while (true) {
    stmt->body = CheckBranch(link->body);
    link = link->otherwise;
    if (link == nullptr || link->kind != StmtKind::kIf || link->start != nullptr ||
        !link->attributes.empty()) {
      break;
    }
    Stmt* next = arena_.New(Stmt{
        .kind = StmtKind::kIf, .token = link->token, .expression = CheckCondition(*link->term)});
    stmt->otherwise = next;
    stmt = next;
  }
  stmt->otherwise = CheckBranch(link);
}

void Checker::CheckLoop(const Statement& statement, Hints hints) {
  if (statement.start != nullptr && version_ < 2021) {
    // What `for` declares lasts to the end of the enclosing block, which may declare it again.
    OpenLocalScope();
    CheckStatement(*statement.start);
    OpenLocalScope();
  }
  const ContextChange change(*this);
  if (statement.start != nullptr && version_ >= 2021) {
    OpenLocalScope();
    CheckStatement(*statement.start);
  }
  Stmt* loop = AddStmt(statement.kind, statement.token);
  loop->hint = hints.hint;
  loop->unroll_count = hints.unroll_count;
  if (statement.term != nullptr) loop->expression = CheckCondition(*statement.term);
  if (statement.step != nullptr) loop->step = Concrete(CheckExpression(*statement.step));
  context_.in_loop = true;
  loop->body = CheckBranch(statement.body);
}

void Checker::CheckSwitch(const Statement& statement, core::Flags hint) {
  const ContextChange change(*this);
  OpenLocalScope();
  if (statement.start != nullptr) CheckStatement(*statement.start);
  const Expr* selector = Concrete(CheckExpression(*statement.term));
  const Enum* enumeration = selector->type->enumeration;
  if (selector->type->one_number()) {
    // A float is truncated, and anything narrower than an int is widened.
    Basic basic = selector->type->basic;
    if (IsFloat(basic) || basic < Basic::kInt) basic = Basic::kInt;
    selector = BuildConversion(selector, ScalarType(basic), selector->token);
  } else if (!Failed(selector)) {
    selector = Error(statement.term->token, Concat("cannot switch on ", Quoted(selector->type)));
  }

  OpenSwitch open{selector->type};
  {
    const ContextChange inner(*this);
    context_.labels = &open;
    context_.in_switch = true;
    CheckStatement(*statement.body);
  }
  StmtList body;
  FinishSwitch(open, body);
  Stmt* stmt = AddStmt(StmtKind::kSwitch, statement.token, selector);
  stmt->hint = hint;
  stmt->body = body.first();
  stmt->covers_enum = enumeration != nullptr && HasEveryLabel(stmt->body, InfoOf(*enumeration));
}

bool Checker::HasEveryLabel(const Stmt* first, const EnumInfo& enumeration) {
  std::vector<int64_t> labels;
  for (const Stmt* next = first; next != nullptr; next = next->next) {
    if (next->kind != StmtKind::kCase || next->expression == nullptr) continue;
    labels.push_back(program_.module.constants[next->expression->constant].as_int());
  }
  std::ranges::sort(labels);
  work_.CountProbes(enumeration.values.size());
  return std::ranges::all_of(
      enumeration.values, [&](int64_t value) { return std::ranges::binary_search(labels, value); });
}

// Drops what comes before the first label. A variable that is used beyond the next label is
// declared before the switch instead, and assigned in its old place.
void Checker::FinishSwitch(OpenSwitch& open, StmtList& body) {
  TokenId next_label = TokenId::kNone;
  for (size_t i = open.stmts.size(); i-- != 0;) {
    Stmt& stmt = *open.stmts[i];
    if (stmt.kind == StmtKind::kCase) next_label = stmt.token;
    if (stmt.kind != StmtKind::kDeclare || stmt.variable->storage != Storage::kLocal) continue;
    VariableInfo& variable = Mutable(*stmt.variable);
    if (variable.last_use < next_label) continue;
    AddStmt(StmtKind::kDeclare, stmt.token)->variable = &variable;
    variable.written = true;
    const Expr* value = std::exchange(variable.initializer, nullptr);
    stmt = {.kind = value != nullptr ? StmtKind::kExpression : StmtKind::kBlock,
            .token = stmt.token};
    if (value == nullptr) continue;
    stmt.expression = NewExpr(ExprKind::kAssign, variable.type, stmt.token,
                              {UseVariable(variable, stmt.token), value});
  }

  std::vector<std::pair<uint32_t, TokenId>> labels;
  for (Stmt* stmt : open.stmts) {
    if (stmt->kind == StmtKind::kCase) {
      const bool is_default = stmt->expression == nullptr;
      labels.emplace_back(is_default ? UINT32_MAX : Index(stmt->expression->constant), stmt->token);
    }
    if (!labels.empty()) body.Append(stmt);
  }
  std::ranges::sort(labels);
  for (size_t i = 1; i < labels.size(); ++i) {
    if (labels[i].first != labels[i - 1].first) continue;
    Error(labels[i].second, "the switch already has this label");
    Note(labels[i - 1].second, "the first is here");
  }
}

void Checker::CheckCase(const Statement& statement) {
  if (context_.labels == nullptr) {
    Error(statement.token, context_.in_switch
                               ? "a label inside an 'if' or a loop is not implemented"
                               : "a label must be in a switch");
    return;
  }
  const Expr* label = nullptr;
  if (statement.term != nullptr) {
    const Type* selector = context_.labels->selector;
    const std::optional<int64_t> value =
        ConstantInteger(CheckExpression(*statement.term), "a label");
    if (!value || Failed(selector)) return;
    label = NewInteger(selector->basic, *value, statement.token);
  }
  AddStmt(StmtKind::kCase, statement.token, label);
}

void Checker::CheckReturn(const Statement& statement) {
  const Type* result = context_.function->type;
  const Expr* value = nullptr;
  if (statement.term == nullptr) {
    if (!result->Is(TypeKind::kVoid)) {
      Error(statement.token, Concat("this function must return ", Quoted(result)));
    }
  } else if (!result->Is(TypeKind::kVoid)) {
    value = CheckInitializer(*statement.term, result);
    if (result->Is(Object::kRayQuery) && context_.function->returned_query == nullptr) {
      context_.function->returned_query = LocalQueryOf(value);
    }
  } else {
    const Expr* discarded = CheckExpression(*statement.term);
    if (!Failed(discarded) && !discarded->type->Is(TypeKind::kVoid)) {
      Error(statement.term->token, "this function returns 'void', so it cannot return a value");
    }
    AddStmt(StmtKind::kExpression, statement.token, discarded);
  }
  AddStmt(StmtKind::kReturn, statement.token, value);
}

}  // namespace umber::hlsl::reader
