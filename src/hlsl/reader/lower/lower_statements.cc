// A function's parameters, variables and control flow. Code that cannot run is left out.
#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "hlsl/reader/lower/function_lowering.h"
#include "hlsl/reader/lower/intrinsics/inline_spirv.h"

namespace umber::hlsl::reader {
namespace {

constexpr uint32_t kMaxUnrollCount = (1U << Value::kIndexBits) - 1;

bool IsLabel(const Stmt* statement) {
  return statement != nullptr && statement->kind == StmtKind::kCase;
}

// The label at which a switch starts for a constant selector, or null.
const Stmt* LabelFor(const Stmt* first, ConstId selector) {
  const Stmt* fallback = nullptr;
  for (const Stmt* statement = first; statement != nullptr; statement = statement->next) {
    if (!IsLabel(statement)) continue;
    if (statement->expression == nullptr) {
      fallback = statement;
    } else if (statement->expression->constant == selector) {
      return statement;
    }
  }
  return fallback;
}

}  // namespace

void FunctionLowering::LowerBody(const Function& function, std::span<const TypeId> parameters) {
  FoldingBuilder& b = builder_;
  function_ = &function;
  locals_.resize(function.variable_count);
  At(function.token);
  // What holds nothing is not passed.
  const auto receive = [&](TypeId passed, const Type* type) {
    return passed == core::kVoid ? b.Zero(TypeOf(type)) : b.Param(passed);
  };
  if (function.this_type != nullptr) {
    this_ = b.Name(receive(parameters[0], function.this_type), "this");
    parameters = parameters.subspan(1);
  }
  for (const Variable* parameter : function.parameters) {
    if (parameter->type->Is(TypeKind::kString)) continue;
    locals_[parameter->index] =
        b.Name(receive(parameters[parameter->index], parameter->type), parameter->name);
  }
  if (parameters.size() > function.parameters.size()) {
    result_query_ = b.Param(parameters.back());
  } else if (function.type->Is(Object::kRayQuery)) {
    reporter().Error(function.token, "a ray query cannot be returned out of the shader");
  }
  for (const Variable* parameter : function.parameters) {
    const Value local = locals_[parameter->index];
    if (!HoldsPointer(local)) {
      if (local) Bind(*parameter, local);
    } else if (parameter->type->Is(Object::kSpirvOpaqueType) && !PassesByPointer(*parameter)) {
      Bind(*parameter, WrapPointer(b, local, TypeOf(parameter->type)));
    } else {
      Annotate(*parameter, local);
    }
  }
  Annotate(function, {});

  LowerList(function.body);
  if (reachable_) {
    b.Return(Unknown(b.function().return_type));
  } else if (!IsJump(b.body().op(b.body().size() - 1))) {
    b.Add(Op::kUnreachable);
  }
}

void FunctionLowering::LowerList(const Stmt* first) {
  for (const Stmt* next = first; next != nullptr && reachable_; next = next->next) {
    LowerStatement(*next);
  }
}

void FunctionLowering::LowerStatement(const Stmt& statement) {
  At(statement.token);
  switch (statement.kind) {
    case StmtKind::kBlock: return LowerList(statement.body);
    case StmtKind::kExpression: return Discard(*statement.expression);
    case StmtKind::kDeclare: return Declare(*statement.variable);
    case StmtKind::kIf: return LowerIf(statement);
    case StmtKind::kFor:
    case StmtKind::kWhile:
    case StmtKind::kDoWhile: return LowerLoop(statement);
    case StmtKind::kSwitch: return LowerSwitch(statement);
    case StmtKind::kCase: return;
    case StmtKind::kBreak: return Jump(Op::kBreak);
    case StmtKind::kContinue: return Jump(Op::kContinue);
    case StmtKind::kReturn: return LowerReturn(statement);
    case StmtKind::kDiscard: builder_.Add(Op::kDiscard, core::kVoid, {}, core::kMayEnd); return;
  }
}

void FunctionLowering::Jump(Op op) {
  (op == Op::kBreak ? has_break_ : has_continue_) = true;
  builder_.Add(op);
  reachable_ = false;
}

void FunctionLowering::LowerReturn(const Stmt& statement) {
  Value value;
  if (function_->type->Is(Object::kRayQuery)) {
    BuildQuery(*statement.expression, result_query_);
  } else if (statement.expression != nullptr) {
    value = Evaluate(*statement.expression);
  }
  if (!value) value = Unknown(builder_.function().return_type);
  if (function_->Has(kPrecise)) MarkPrecise(value);
  builder_.Return(value);
  reachable_ = false;
}

// Gives a variable its first value, which may be absent.
void FunctionLowering::Bind(const Variable& variable, Value value) {
  FoldingBuilder& b = builder_;
  if (variable.Has(kPrecise)) MarkPrecise(value);
  const TypeId type = value ? b.TypeOf(value) : TypeOf(variable.type);
  Value& local = locals_[variable.index];
  if (IsSpirvVariable(variable)) {
    local = DeclareSpirvVariable(module_, variable);
    if (value) Store(Place::At(local, variable.type), value);
    return Annotate(variable, local);
  }
  const bool needs_storage = variable.written || !value || b.types()[type].Has(core::kNoValue);
  const bool shows_copy = program().options.keep_unused_code && !needs_storage &&
                          variable.storage == Storage::kLocal && b.types()[type].constructible();
  if (shows_copy) {
    // Only a debugger reads it. Code uses the value, which may have to be a constant.
    b.Name(b.Var(type, value), variable.name);
    local = value;
    return;
  }
  local = b.Name(needs_storage ? b.Var(type, value) : value, variable.name);
  if (variable.Has(kPrecise)) MarkPrecise(local);
  if (needs_storage) Relax(variable.type->innermost(), local, 0);
  Annotate(variable, local);
}

void FunctionLowering::Annotate(const Declaration& declaration, Value target) {
  if (declaration.Has(kGloballyCoherent)) module_.globals().MakeHeapCoherent(declaration.type);
  if (declaration.attributes.empty()) return;
  // The decorations of what has a semantic are for the stage's variable.
  if (declaration.Has(AttributeKind::kSemantic))
    return RequireInlineSpirv(*this, declaration.attributes);
  AnnotateWithSpirv(*this, declaration.attributes, target);
}

void FunctionLowering::Declare(const Variable& variable) {
  if (variable.type->Is(TypeKind::kString)) return;
  if (variable.storage != Storage::kLocal) return InitializeOnce(variable);
  if (variable.type->Is(Object::kRayQuery) && DeclareQuery(variable)) return;
  if (variable.initializer == nullptr) {
    if (!locals_[variable.index]) Bind(variable, {});
    return;
  }
  // A switch may have made its variable already.
  if (!locals_[variable.index]) {
    const uint32_t start = builder_.body().size();
    const Value value = Evaluate(*variable.initializer);
    if (!locals_[variable.index]) return Bind(variable, value);
    // The initializer names the variable, which must then come first.
    if (reporter().failed()) return;
    builder_.Truncate(start);
    Bind(variable, {});
  }
  Initialize(variable);
}

// A static local's initializer runs when control first reaches it.
void FunctionLowering::InitializeOnce(const Variable& variable) {
  if (variable.initializer == nullptr || variable.storage != Storage::kStaticLocal) return;
  const ModuleLowering::Static known = module_.UseStatic(variable);
  if (!known.initialized_by_code) return;
  FoldingBuilder& b = builder_;
  b.If(b.Unary(Op::kNot, b.Load(known.has_run)));
  Initialize(variable);
  b.Store(known.has_run, ConstId::kTrue);
  b.EndIf();
}

void FunctionLowering::InitializeStatics() {
  for (const Variable* variable : module_.StaticsToInitialize()) {
    At(variable->token);
    Initialize(*variable);
  }
}

void FunctionLowering::LowerIf(const Stmt& statement) {
  uint32_t open = 0;
  bool any_branch_ends = false;
  // The list that runs if no condition so far holds.
  const Stmt* rest = &statement;
  do {
    const Stmt& branch = *rest;
    At(branch.token);
    const Value condition = Evaluate(*branch.expression);
    if (condition == ConstId::kTrue) {
      rest = branch.body;
      break;
    }
    rest = branch.otherwise;
    if (condition == ConstId::kFalse) continue;
    builder_.Add(Op::kIf, core::kVoid, {condition}, branch.hint);
    ++open;
    LowerList(branch.body);
    any_branch_ends |= std::exchange(reachable_, true);
    if (rest != nullptr) builder_.Else();
  } while (rest != nullptr && rest->kind == StmtKind::kIf && rest->next == nullptr);

  LowerList(rest);
  for (; open > 0; --open) builder_.EndIf();
  reachable_ |= any_branch_ends;
}

void FunctionLowering::LowerLoop(const Stmt& statement) {
  FoldingBuilder& b = builder_;
  const bool tests_first = statement.kind != StmtKind::kDoWhile;
  core::Flags flags = statement.hint;
  if (tests_first)
    flags |= statement.kind == StmtKind::kFor ? core::kSourceFor : core::kSourceWhile;
  const uint32_t start = b.body().size();
  const Value count = Value::Literal(std::min(statement.unroll_count, kMaxUnrollCount));
  b.Add(Op::kLoop, core::kVoid, std::span(&count, statement.unroll_count != 0 ? 1 : 0), flags);
  bool has_test = false;
  if (tests_first && statement.expression != nullptr) {
    const Value condition = Evaluate(*statement.expression);
    if (condition == ConstId::kFalse && b.body().size() == start + 1) return b.Truncate(start);
    has_test = condition != ConstId::kTrue;
    if (has_test) b.Add(Op::kWhile, core::kVoid, {condition});
  }

  const bool outer_has_break = std::exchange(has_break_, false);
  const bool outer_has_continue = std::exchange(has_continue_, false);
  LowerList(statement.body);
  reachable_ = has_test || has_break_ || (!tests_first && (reachable_ || has_continue_));
  // A debugger is shown even what follows a loop that never ends.
  reachable_ |= program().options.keep_unused_code;
  has_break_ = outer_has_break;
  has_continue_ = outer_has_continue;
  if (!tests_first) {
    b.Add(Op::kContinuing);
    At(statement.expression->token);
    const Value condition = Evaluate(*statement.expression);
    b.Add(Op::kBreakIf, core::kVoid, {b.Unary(Op::kNot, condition)});
  } else if (statement.kind == StmtKind::kFor && statement.step != nullptr) {
    b.Add(Op::kContinuing);
    At(statement.step->token);
    Discard(*statement.step);
  }
  b.Add(Op::kEndLoop);
}

// Lowers statements up to the next label, which it returns.
const Stmt* FunctionLowering::LowerCaseBody(const Stmt* first, bool through_labels) {
  const Stmt* next = first;
  for (; next != nullptr && (through_labels || !IsLabel(next)); next = next->next) {
    if (!reachable_) continue;
    // Reaching a case's end leaves the switch.
    if (next->kind == StmtKind::kBreak) {
      has_break_ = true;
      reachable_ = false;
    } else {
      LowerStatement(*next);
    }
  }
  return next;
}

// A value is visible only within its case, but a variable is visible in those after it too.
void FunctionLowering::HoistVariables(const Stmt* first) {
  const Stmt* last_label = first;
  for (const Stmt* next = first; next != nullptr; next = next->next) {
    if (IsLabel(next)) last_label = next;
  }
  for (const Stmt* next = first; next != last_label; next = next->next) {
    const bool declares = next->kind == StmtKind::kDeclare &&
                          next->variable->storage == Storage::kLocal &&
                          !next->variable->type->Is(TypeKind::kString);
    if (declares) Bind(*next->variable, {});
  }
}

void FunctionLowering::LowerSwitch(const Stmt& statement) {
  FoldingBuilder& b = builder_;
  const Value selector = Evaluate(*statement.expression);
  const bool known = selector.is_constant();
  const Stmt* next = known ? LabelFor(statement.body, selector.constant()) : statement.body;
  if (next == nullptr) return;
  HoistVariables(statement.body);
  b.Add(Op::kSwitch, core::kVoid, {selector}, statement.hint);

  const bool outer_has_break = std::exchange(has_break_, false);
  bool has_default = false;
  while (next != nullptr) {
    absl::InlinedVector<Value, 8> values;
    bool is_default = known;
    for (; IsLabel(next); next = next->next) {
      if (next->expression == nullptr) {
        is_default = true;
      } else if (!known) {
        values.push_back(next->expression->constant);
      }
    }
    has_default |= is_default;
    b.Add(Op::kCase, core::kVoid, values, is_default ? core::kDefaultCase : 0);
    reachable_ = true;
    next = LowerCaseBody(next, /*through_labels=*/known);
    if (reachable_ && next != nullptr) b.Add(Op::kFallthrough);
  }
  if (!has_default) b.Add(Op::kCase, core::kVoid, {}, core::kDefaultCase);
  b.Add(Op::kEndSwitch);
  reachable_ |= has_break_ || !has_default;
  has_break_ = outer_has_break;
}

}  // namespace umber::hlsl::reader
