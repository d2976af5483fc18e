// Unary, binary and conditional operators.
#include <algorithm>
#include <utility>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

using core::Op;

// The type in which an operator works. It is a literal's only if both operands' are.
Basic WorkingBasic(Op op, Basic left, Basic right) {
  if (IsShift(op)) {
    if (left == Basic::kLiteralInt && right == Basic::kUint) return Basic::kUint;
    const bool is_open = left == Basic::kBool || (left == Basic::kLiteralInt && right != left);
    return is_open ? Basic::kInt : left;
  }
  const Basic common = CommonBasic(left, right);
  const bool takes_bools = IsOneOf(op, Op::kAnd, Op::kOr, Op::kXor, Op::kEqual, Op::kNotEqual);
  if (common == Basic::kBool) return takes_bools ? common : Basic::kInt;
  if (!IsLiteral(common) || (IsLiteral(left) && IsLiteral(right))) return common;
  return IsFloat(common) ? Basic::kFloat : Basic::kInt;
}

}  // namespace

const Expr* Checker::BuildUnary(const Term& term, const Expr* operand) {
  if (Failed(operand)) return error_;
  if (operand->type->Is(TypeKind::kRecord)) {
    const Expr* dummy = NewNumber({Basic::kInt, 0}, term.token);
    const Exprs arguments(&dummy, term.kind == TermKind::kPostfix ? 1 : 0);
    return CallOperator(Spelling(term.op), term.token, operand, arguments);
  }
  if (!operand->type->numeric() ||
      (term.op == TokenKind::kTilde && IsFloat(operand->type->basic))) {
    return Error(term.token,
                 Concat("'", Spelling(term.op), "' does not apply to ", Quoted(operand->type)));
  }
  if (term.op == TokenKind::kPlusPlus || term.op == TokenKind::kMinusMinus) {
    return CheckIncrement(term, operand);
  }

  const bool is_logical = term.op == TokenKind::kBang;
  const Op op = term.op == TokenKind::kMinus ? Op::kNegate : Op::kNot;
  if (HasLiteralType(operand)) {
    if (term.op == TokenKind::kPlus) return operand;
    // `!x` is `x == 0`.
    const auto apply = [&](Number n) { return ApplyToLiterals(is_logical ? Op::kEqual : op, n); };
    if (IsLiteralConstant(operand)) return NewNumber(*apply(NumberOf(operand)), term.token);
    const Expr* folded = MapLiterals(operand, apply);
    if (folded != nullptr) return folded;
  }
  Basic basic = operand->type->basic == Basic::kBool ? Basic::kInt : operand->type->basic;
  if (is_logical) basic = Basic::kBool;
  operand = BuildConversion(operand, types_.WithBasic(operand->type, basic), term.token);
  if (term.op == TokenKind::kPlus) return operand;
  Expr* result = NewExpr(ExprKind::kUnary, operand->type, term.token, {operand});
  result->op = op;
  result->is_logical = is_logical;
  return result;
}

const Expr* Checker::CheckIncrement(const Term& term, const Expr* place) {
  const Basic basic = place->type->basic;
  if (basic == Basic::kBool || place->type->Is(TypeKind::kEnum)) {
    return Error(term.token,
                 Concat("'", Spelling(term.op), "' does not apply to ", Quoted(place->type)));
  }
  if (!RequireAssignable(place, /*updates=*/true)) return error_;
  const Expr* one =
      BuildConversion(NewNumber({Basic::kLiteralInt, 1}, term.token), place->type, term.token);
  Expr* update = term.kind == TermKind::kPostfix
                     ? NewExpr(ExprKind::kPostUpdate, place->type, term.token, {place, one})
                     : NewPart(ExprKind::kUpdate, place->type, term.token, {place, one});
  update->op = term.op == TokenKind::kPlusPlus ? Op::kAdd : Op::kSub;
  return update;
}

// Walks down the left operands in a loop, as a chain may be any length. An overloaded operator
// is a call, though, and so nests all that comes before it, as does one whose type is still open.
// A very long chain of those takes its default type early.
const Expr* Checker::CheckBinary(const Term& term) {
  const size_t first = chain_.size();
  const Term* leftmost = &term;
  for (; leftmost->kind == TermKind::kBinary; leftmost = leftmost->base) chain_.push_back(leftmost);
  const uint32_t outer_deepest = std::exchange(state_.deepest, state_.depth);
  const Expr* left = CheckExpression(*leftmost);

  for (; chain_.size() > first; chain_.pop_back()) {
    const Term& link = *chain_.back();
    left = IsAssignment(link.op) ? CheckAssignment(link, left)
                                 : Combine(link, left, CheckExpression(*link.items[0]));
    if (HasLiteralType(left) && left->kind == ExprKind::kBinary &&
        ++state_.deepest > kMaxCheckDepth / 2) {
      left = Concrete(left);
    }
    if (left->kind != ExprKind::kCall) continue;
    state_.deepest += kCallLevels;
    if (state_.deepest > kMaxCheckDepth) GiveUp(link.token);
  }
  state_.deepest = std::max(state_.deepest, outer_deepest);
  return left;
}

const Expr* Checker::CheckAssignment(const Term& term, const Expr* place) {
  if (Failed(place)) return error_;
  if (term.op != TokenKind::kEqual)
    return BuildUpdate(term, place, CheckExpression(*term.items[0]));
  const Type* type = place->type;
  if (type->unsized()) return Error(term.token, "cannot assign to an array of unknown size");
  const Expr* value = CheckInitializer(*term.items[0], type);
  if (!RequireAssignable(place, /*updates=*/false) || Failed(value)) return error_;
  return NewPart(ExprKind::kAssign, type, term.token, {place, value});
}

const Expr* Checker::BuildUpdate(const Term& term, const Expr* place, const Expr* value) {
  if (Failed(value)) return error_;
  if (place->type->Is(TypeKind::kRecord)) {
    return CallOperator(Spelling(term.op), term.token, place, {&value, 1});
  }
  const Op op = OperatorOf(term.op);
  const Type* type = OperandType(term, op, place, value);
  if (Failed(type) || !RequireAssignable(place, /*updates=*/true)) return error_;
  value = Convert(Unscoped(value), types_.WithBasic(place->type, type->basic));
  if (Failed(value)) return error_;
  Expr* update = NewPart(ExprKind::kUpdate, place->type, term.token, {place, value});
  update->op = op;
  return update;
}

const Expr* Checker::Combine(const Term& term, const Expr* left, const Expr* right) {
  if (Failed(left) || Failed(right)) return error_;
  if (term.op == TokenKind::kComma) {
    return NewExpr(ExprKind::kComma, right->type, term.token, {Concrete(left), right});
  }
  if (left->type->Is(TypeKind::kRecord) || right->type->Is(TypeKind::kRecord)) {
    return CallOperator(Spelling(term.op), term.token, left, {&right, 1});
  }
  if (IsOneOf(term.op, TokenKind::kAndAnd, TokenKind::kOrOr))
    return CombineLogical(term, left, right);
  const Op op = OperatorOf(term.op);
  if (IsLiteralConstant(left) && IsLiteralConstant(right)) {
    if (const std::optional<Number> folded = ApplyToLiterals(op, NumberOf(left), NumberOf(right))) {
      return NewNumber(*folded, term.token);
    }
  }
  if (HasLiteralType(left) && HasLiteralType(right)) {
    if (const Expr* folded = FoldLiterals(op, left, right)) return folded;
    // A comparison's result says nothing of the type in which to make it.
    if (IsComparison(op)) {
      left = Concrete(left);
      right = Concrete(right);
    }
  }
  const Type* type = OperandType(term, op, left, right);
  if (Failed(type)) return error_;
  // As in DXC, arithmetic on one enum gives that enum.
  const bool keeps_enum =
      left->type == right->type && left->type->Is(TypeKind::kEnum) && !IsComparison(op);
  const Type* enumeration = left->type;
  if (left->type != type) left = Convert(Unscoped(left), type);
  if (right->type != type) right = Convert(Unscoped(right), type);
  const Type* result = IsComparison(op) ? types_.WithBasic(type, Basic::kBool) : type;
  Expr* binary = NewExpr(ExprKind::kBinary, result, term.token, {left, right});
  binary->op = op;
  return keeps_enum ? BuildConversion(binary, enumeration, term.token) : binary;
}

// `(b ? 0.1 : 0.2) * 3.0` is `b ? 0.1 * 3.0 : 0.2 * 3.0`. Null if neither operand is a constant.
const Expr* Checker::FoldLiterals(Op op, const Expr* left, const Expr* right) {
  if (work_.exhausted()) return nullptr;
  if (right->kind == ExprKind::kConstant) {
    return MapLiterals(left, [&](Number n) { return ApplyToLiterals(op, n, NumberOf(right)); });
  }
  if (left->kind != ExprKind::kConstant) return nullptr;
  return MapLiterals(right, [&](Number n) { return ApplyToLiterals(op, NumberOf(left), n); });
}

// From HLSL 2021 these take scalars and short-circuit. Before, they evaluate both sides.
const Expr* Checker::CombineLogical(const Term& term, const Expr* left, const Expr* right) {
  const Op op = OperatorOf(term.op);
  const Type* type = OperandType(term, Op::kEqual, left, right);
  if (Failed(type)) return error_;
  const bool short_circuits = version_ >= 2021;
  if (short_circuits && left->type->scalar_count() * right->type->scalar_count() != 1) {
    return Error(term.token, Concat("'", Spelling(term.op), "' takes scalars in HLSL 2021; use '",
                                    op == Op::kAnd ? "and" : "or", "(a, b)'"));
  }
  type = short_circuits ? ScalarType(Basic::kBool) : types_.WithBasic(type, Basic::kBool);
  Expr* result =
      NewExpr(short_circuits ? ExprKind::kShortCircuit : ExprKind::kBinary, type, term.token,
              {Convert(Unscoped(left), type), Convert(Unscoped(right), type)});
  result->op = op;
  result->is_logical = true;
  return result;
}

// An enum as its integer.
const Expr* Checker::Unscoped(const Expr* value) {
  if (!value->type->Is(TypeKind::kEnum)) return value;
  return BuildConversion(value, ScalarType(value->type->basic), value->token);
}

// The type to which both operands convert.
const Type* Checker::OperandType(const Term& term, Op op, const Expr* left, const Expr* right) {
  const Type* a = left->type;
  const Type* b = right->type;
  const bool has_floats = IsFloat(a->basic) || IsFloat(b->basic);
  const Type* shape = a->numeric() && b->numeric() ? CommonShape(a, b) : nullptr;
  if (shape == nullptr || (NeedsIntegers(op) && has_floats)) {
    return TypeError(term.token, Concat("'", Spelling(term.op), "' does not apply to ", Quoted(a),
                                        " and ", Quoted(b)));
  }
  return types_.WithBasic(shape, WorkingBasic(op, a->basic, b->basic));
}

// From HLSL 2021 the condition is a scalar, and only one side is evaluated.
const Expr* Checker::CheckConditional(const Term& term) {
  const Expr* condition = CheckExpression(*term.base);
  const Expr* a = CheckExpression(*term.items[0]);
  return BuildConditional(term, condition, a, CheckExpression(*term.items[1]));
}

const Expr* Checker::BuildConditional(const Term& term, const Expr* condition, const Expr* a,
                                      const Expr* b) {
  if (Failed(condition) || Failed(a) || Failed(b)) return error_;
  const bool are_numbers = a->type->numeric() && b->type->numeric();
  const bool selects = version_ < 2021 && are_numbers;
  if (!condition->type->numeric() || (!selects && condition->type->scalar_count() != 1)) {
    return Error(term.token,
                 Concat("this condition must be a scalar, but is ", Quoted(condition->type),
                        are_numbers ? "; use 'select(condition, a, b)'" : ""));
  }

  const Type* type = nullptr;
  if (are_numbers && (a->type != b->type || !a->type->Is(TypeKind::kEnum))) {
    type = CommonShape(a->type, b->type);
    if (type != nullptr && selects) type = CommonShape(type, condition->type);
    if (type != nullptr) {
      type = types_.WithBasic(type, WorkingBasic(Op::kEqual, a->type->basic, b->type->basic));
    }
  } else if (ImplicitCost(b->type, a->type, version_)) {
    type = a->type;
  } else if (ImplicitCost(a->type, b->type, version_)) {
    type = b->type;
  }
  if (type == nullptr || type->unsized()) {
    return Error(term.token,
                 Concat("cannot choose between ", Quoted(a->type), " and ", Quoted(b->type)));
  }
  const Type* bools = selects ? types_.WithBasic(type, Basic::kBool) : ScalarType(Basic::kBool);
  return NewExpr(
      selects ? ExprKind::kSelect : ExprKind::kConditional, type, term.token,
      {BuildConversion(condition, bools, term.token), Convert(a, type), Convert(b, type)});
}

}  // namespace umber::hlsl::reader
