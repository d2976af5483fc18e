// Expressions as values.
#include <algorithm>

#include "hlsl/reader/intrinsics/intrinsics.h"
#include "hlsl/reader/lower/function_lowering.h"

namespace umber::hlsl::reader {
namespace {

// Whether its first operand may begin a chain of any length.
bool IsLink(const Expr& expression) {
  using enum ExprKind;
  return IsOneOf(expression.kind, kCast, kUnary, kBinary, kShortCircuit, kComma);
}

// Whether evaluating it when it is not needed costs less than a branch, and nothing can tell.
// `room` is how many more nodes it may have.
bool IsCheap(const Expr& expression, int& room) {
  if (--room < 0) return false;
  switch (expression.kind) {
    case ExprKind::kConstant:
    case ExprKind::kThis: return true;
    case ExprKind::kVariable: return expression.variable->storage != Storage::kGroupShared;
    case ExprKind::kContents: return expression.operand(0).kind == ExprKind::kVariable;
    case ExprKind::kBinary:
      if (expression.op == Op::kDiv || expression.op == Op::kRem) return false;
      break;
    case ExprKind::kCast:
      if (IsFloat(expression.operand(0).type->basic) && IsInteger(expression.type->basic)) {
        return false;
      }
      [[fallthrough]];
    case ExprKind::kConstruct:
      if (!expression.type->numeric()) return false;
      break;
    case ExprKind::kField:
    case ExprKind::kSwizzle:
    case ExprKind::kUnary:
    case ExprKind::kShortCircuit: break;
    default: return false;
  }
  return std::ranges::all_of(expression.operands,
                             [&](const Expr* operand) { return IsCheap(*operand, room); });
}

bool IsCheap(const Expr& expression) {
  int room = 10;
  return IsCheap(expression, room);
}

bool CanFold(const Expr& call) {
  const auto is_number = [](const IntrinsicParameter& parameter) {
    return parameter.passing == Passing::kIn && parameter.type->numeric();
  };
  const std::span<const IntrinsicParameter> parameters = call.intrinsic->parameters;
  return call.type->numeric() && !parameters.empty() && parameters.size() == call.operands.size() &&
         std::ranges::all_of(parameters, is_number);
}

}  // namespace

Value FunctionLowering::Unknown(TypeId type) {
  if (type == core::kVoid) return {};
  // The folder's function is never kept, and a parameter is a value that is not known.
  if (folding()) return builder_.Param(type);
  if (builder_.types()[type].constructible()) return builder_.Zero(type);
  return builder_.Load(builder_.Var(type));
}

Value FunctionLowering::Evaluate(const Expr& expression) {
  if (expression.kind == ExprKind::kConstant) return expression.constant;
  return IsLink(expression) ? EvaluateChain(expression) : EvaluateOther(expression);
}

Value FunctionLowering::EvaluateChain(const Expr& expression) {
  const Expr* first = &expression.operand(0);
  if (!IsLink(*first)) return ContinueChain(expression, Evaluate(*first));
  const size_t outer = chain_.size();
  for (; IsLink(*first); first = &first->operand(0)) chain_.push_back(first);
  Value value = Evaluate(*first);
  while (chain_.size() > outer) {
    const Expr& link = *chain_.back();
    chain_.pop_back();
    value = ContinueChain(link, value);
  }
  return ContinueChain(expression, value);
}

Value FunctionLowering::ContinueChain(const Expr& link, Value first) {
  const Type* type = link.operand(0).type;
  switch (link.kind) {
    case ExprKind::kCast: return Convert(first, type, link.type);
    case ExprKind::kUnary: return Operate(link.op, type, first);
    case ExprKind::kBinary: return Operate(link.op, type, first, Evaluate(link.operand(1)));
    case ExprKind::kShortCircuit: return ShortCircuit(link, first);
    default: return Evaluate(link.operand(1));
  }
}

Value FunctionLowering::EvaluateOther(const Expr& expression) {
  switch (expression.kind) {
    case ExprKind::kString: return {};
    case ExprKind::kConstruct: return Construct(expression);
    case ExprKind::kConditional: return Conditional(expression);
    case ExprKind::kSelect: return Select(expression);
    case ExprKind::kCall:
      if (IsReturnedQuery(expression)) break;
      return LowerCall(expression);
    case ExprKind::kSizeOf:
      return builder_.U32(module_.types().SizeOf(expression.measured, expression.token));
    case ExprKind::kVariable: {
      const Variable& variable = *expression.variable;
      if (variable.type->Is(TypeKind::kString)) return {};
      if (!IsLocal(variable.storage) || folding()) break;
      const Value local = locals_[variable.index];
      if (local && !HoldsPointer(local)) return local;
      break;
    }
    default: break;
  }
  return EvaluateThroughPlace(expression);
}

Value FunctionLowering::EvaluateThroughPlace(const Expr& expression) {
  Place place;
  if (IsAssignment(expression.kind) && !expression.type->Is(Object::kRayQuery))
    return Assign(expression, place);
  LocateInto(expression, place);
  return Load(place);
}

Value FunctionLowering::ShortCircuit(const Expr& expression, Value first) {
  FoldingBuilder& b = builder_;
  const Expr& second = expression.operand(1);
  const bool is_and = expression.op == Op::kAnd;
  const Value decided = core::Constants::Bool(!is_and);
  if (first.is_constant()) return first == decided ? first : Evaluate(second);
  if (IsCheap(second)) return b.Binary(is_and ? Op::kAnd : Op::kOr, first, Evaluate(second));
  b.If(first);
  b.Yield(is_and ? Evaluate(second) : decided);
  b.Else();
  b.Yield(is_and ? decided : Evaluate(second));
  return b.EndIf(core::kBool);
}

Value FunctionLowering::Conditional(const Expr& expression) {
  FoldingBuilder& b = builder_;
  const Value condition = Evaluate(expression.operand(0));
  const Expr& if_true = expression.operand(1);
  const Expr& if_false = expression.operand(2);
  if (condition.is_constant()) {
    return Evaluate(condition == ConstId::kTrue ? if_true : if_false);
  }
  const TypeId type = TypeOf(expression.type);
  if (b.types()[type].scalar_or_vector() && IsCheap(if_true) && IsCheap(if_false)) {
    const Value components = b.Splat(b.types().WithScalar(type, Scalar::kBool), condition);
    return b.Add(Op::kSelect, type, {components, Evaluate(if_true), Evaluate(if_false)});
  }
  b.If(condition);
  if (const Value value = Evaluate(if_true)) b.Yield(value);
  b.Else();
  if (const Value value = Evaluate(if_false)) b.Yield(value);
  return b.EndIf(type);
}

Value FunctionLowering::Select(const Expr& expression) {
  const Value operands[] = {Evaluate(expression.operand(0)), Evaluate(expression.operand(1)),
                            Evaluate(expression.operand(2))};
  return builder_.ComponentWise(Op::kSelect, TypeOf(expression.type), operands);
}

void FunctionLowering::Intrinsic(const Expr& call, Place& place) {
  if (folding() && !CanFold(call)) return LocateUnknown(call, place);
  const TokenId outer = token_;
  const SourceOffset outer_location = builder_.location();
  At(call.token);
  LocateIntrinsic(*this, call, place);
  token_ = outer;
  builder_.set_location(outer_location);
}

// The value is evaluated before the place, as in C++17.
Value FunctionLowering::Assign(const Expr& expression, Place& place) {
  if (folding()) {
    LocateUnknown(expression, place);
    return place.root;
  }
  if (IsReturnedQuery(expression.operand(1))) {
    LocateInto(expression.operand(0), place);
    BuildQuery(expression.operand(1), PointerTo(place));
    return {};
  }
  return AssignTo(expression, expression.operand(0), Evaluate(expression.operand(1)), place);
}

Value FunctionLowering::AssignTo(const Expr& expression, const Expr& target, Value value,
                                 Place& place) {
  if (target.kind != ExprKind::kConditional) {
    LocateInto(target, place);
    return Update(expression, place, value);
  }
  FoldingBuilder& b = builder_;
  b.If(Evaluate(target.operand(0)));
  b.Yield(AssignTo(expression, target.operand(1), value, place));
  b.Else();
  b.Yield(AssignTo(expression, target.operand(2), value, place));
  place = Place::OfValue(b.EndIf(TypeOf(target.type)), target.type);
  return place.root;
}

Value FunctionLowering::Update(const Expr& expression, const Place& place, Value value) {
  const Expr& source = expression.operand(1);
  Value before;
  if (expression.kind != ExprKind::kAssign) {
    before = Load(place);
    value = Operate(expression.op, source.type, Convert(before, place.type, source.type), value);
    value = Convert(value, source.type, place.type);
  }
  Store(place, value);
  if (expression.kind == ExprKind::kPostUpdate) return before;
  return place.bit_width == 0 ? value : Load(place);
}

void FunctionLowering::Discard(const Expr& expression) {
  using enum ExprKind;
  const bool only_names = (IsPart(expression.kind) ||
                           IsOneOf(expression.kind, kVariable, kThis, kContents, kSubscript)) &&
                          !expression.type->Is(TypeKind::kString);
  if (only_names || expression.type->Is(Object::kRayQuery)) {
    Locate(expression);
  } else {
    Evaluate(expression);
  }
}

}  // namespace umber::hlsl::reader
