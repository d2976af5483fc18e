#include "hlsl/reader/lower/effects.h"

#include "hlsl/reader/intrinsics/intrinsics.h"
#include "hlsl/reader/lower/function_lowering.h"

namespace umber::hlsl::reader {
namespace {

bool MayHaveEffect(const Expr& expression) {
  return IsAssignment(expression.kind) ||
         IsOneOf(expression.kind, ExprKind::kCall, ExprKind::kIntrinsic);
}

// The variable or `this` that a place is part of, or else whatever else it starts from.
const Expr& RootOf(const Expr& place) {
  using enum ExprKind;
  const Expr* root = &place;
  while (IsPart(root->kind) || IsOneOf(root->kind, kCast, kAssign, kUpdate, kComma))
    root = &root->operand(root->kind == kComma ? 1 : 0);
  return *root;
}

}  // namespace

uint8_t& Effects::BitsOf(const Function& function) {
  if (bits_.size() <= function.index) bits_.resize(function.index + 1);
  return bits_[function.index];
}

// A function is scanned again once those that it calls are finished, so nothing recurses.
uint8_t Effects::Of(const Function& function) {
  if ((BitsOf(function) & kFinished) == 0) unfinished_.push_back(&function);
  while (!unfinished_.empty()) {
    const size_t depth = unfinished_.size();
    const Function& next = *unfinished_.back();
    if ((BitsOf(next) & kFinished) == 0) {
      BitsOf(next) |= kStarted;
      const uint8_t bits =
          next.body != nullptr ? Scan(next.body, nullptr) : kChangesState | kWritesObject;
      if (unfinished_.size() > depth) continue;
      BitsOf(next) |= bits | kFinished;
    }
    unfinished_.pop_back();
  }
  return BitsOf(function);
}

bool Effects::MayChangeState(const Expr& expression) {
  uint8_t bits = Scan(nullptr, &expression);
  if (!unfinished_.empty()) {
    Of(*unfinished_.back());
    bits = Scan(nullptr, &expression);
  }
  return (bits & (kChangesState | kWritesLocal | kWritesObject)) != 0;
}

uint8_t Effects::Scan(const Stmt* statements, const Expr* expression) {
  uint8_t bits = 0;
  statements_.push_back(statements);
  expressions_.push_back(expression);
  while (!statements_.empty()) {
    const Stmt* next = statements_.back();
    statements_.pop_back();
    for (; next != nullptr; next = next->next) {
      if (next->expression != nullptr) expressions_.push_back(next->expression);
      if (next->body != nullptr) statements_.push_back(next->body);
      if (next->kind == StmtKind::kIf) statements_.push_back(next->otherwise);
      if (next->kind == StmtKind::kFor) expressions_.push_back(next->step);
      if (next->kind == StmtKind::kDeclare) expressions_.push_back(next->variable->initializer);
      if (next->kind == StmtKind::kDiscard) bits |= kChangesState;
    }
  }
  while (!expressions_.empty()) {
    const Expr* next = expressions_.back();
    expressions_.pop_back();
    if (next == nullptr) continue;
    if (MayHaveEffect(*next)) bits |= OfNode(*next);
    for (const Expr* operand : next->operands) {
      if (!operand->operands.empty() || MayHaveEffect(*operand)) {
        expressions_.push_back(operand);
      }
    }
  }
  return bits;
}

// Of an assignment or a call, without its operands.
uint8_t Effects::OfNode(const Expr& expression) {
  const auto write = [&](size_t operand) -> uint8_t {
    const Expr& root = RootOf(*expression.operands[operand]);
    if (root.kind == ExprKind::kThis) return kWritesObject;
    if (root.kind == ExprKind::kConditional) return kWritesObject | kWritesLocal | kChangesState;
    const bool is_local = root.kind == ExprKind::kVariable && IsLocal(root.variable->storage);
    return is_local ? kWritesLocal : kChangesState;
  };
  if (IsAssignment(expression.kind)) return write(0);

  uint8_t bits = 0;
  if (expression.kind == ExprKind::kCall) {
    const Function& callee = *expression.function;
    if ((BitsOf(callee) & kStarted) == 0) unfinished_.push_back(&callee);
    bits = BitsOf(callee) & (kSynchronizes | kChangesState);
    if ((BitsOf(callee) & kWritesObject) != 0 && callee.this_type != nullptr) bits |= write(0);
    const size_t first = expression.operands.size() - callee.parameters.size();
    for (size_t i = 0; i < callee.parameters.size(); ++i) {
      if (PassesByPointer(*callee.parameters[i])) bits |= write(first + i);
    }
    return bits;
  }

  const std::span<const IntrinsicParameter> parameters = expression.intrinsic->parameters;
  const size_t first = expression.operands.size() - parameters.size();
  bool has_output = false;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].passing == Passing::kIn) continue;
    has_output = true;
    bits |= write(first + i);
    if (parameters[i].passing == Passing::kPlace) bits |= kSynchronizes;
  }
  const bool only_acts = expression.type->Is(TypeKind::kVoid) && !has_output;
  if (only_acts) bits |= first == 0 ? kSynchronizes | kChangesState : kChangesState;
  if (first == 1) {
    const Object object = expression.operand(0).type->object;
    if (object == Object::kRayQuery) bits |= write(0);
    if (!IsResource(object) || (IsBuffer(object) && IsUnorderedAccess(object))) {
      bits |= kChangesState;
    }
  }
  return bits;
}

}  // namespace umber::hlsl::reader
