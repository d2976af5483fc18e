// Expressions of a wanted type. Each is defined for every value of its operands.
#include <algorithm>
#include <utility>

#include "test/random/generator.h"
#include "test/random/nodes.h"

namespace umber::test::random {

int64_t Generator::AnyNumber(Scalar scalar) {
  if (scalar == Scalar::kBool) return dice_.Below(2);
  if (scalar == Scalar::kFloat || !dice_.OneIn(3)) {
    return scalar == Scalar::kUint ? dice_.Below(8) : dice_.Between(-3, 4);
  }
  if (dice_.OneIn(2)) return Wrap(scalar, dice_.Word());
  return Wrap(scalar, dice_.Pick({0, -1, 31, 32, 33, INT32_MAX, INT32_MIN}));
}

Expression Generator::Literal(const Type* type) {
  if (type->shape == Shape::kScalar) return Number(type, AnyNumber(type->scalar));
  Expression literal = {Expression::kConstruct, type};
  if (dice_.OneIn(10)) return literal;
  for (int i = 0; i < type->count; ++i) literal.operands.push_back(Literal(type->Part(i)));
  return literal;
}

Expression Generator::Value(const Type* type, int depth) {
  --fuel_;
  if (depth > 0 && fuel_ > 0) {
    if (std::optional<Expression> value = Compound(type, depth - 1)) return std::move(*value);
  } else if (depth == 0 && dice_.OneIn(5)) {
    if (std::optional<Expression> call = PartOfCall(type, -1)) return std::move(*call);
  }
  if (!dice_.OneIn(6)) {
    if (std::optional<Expression> place = Place(type, Use::kRead, depth)) return std::move(*place);
  }
  return Literal(type);
}

Expression Generator::RuntimeInteger(const Type* type, int depth) {
  Expression value = Value(type, depth);
  if (!IsConstant(value)) return value;
  const Expression unknown = Convert(PartOf(Mention(tree_.uniforms), 0), type->scalar);
  return Operate(Operation::kAdd, type, {value, unknown});
}

// Anything but a plain read. `depth` is that of its operands.
std::optional<Expression> Generator::Compound(const Type* type, int depth) {
  switch (dice_.Below(14)) {
    case 0:
    case 1: return std::nullopt;
    case 2:
    case 3:
    case 4: return PartOfCall(type, depth);
    case 5: {
      const Type* whole = dice_.Pick(types_);
      if (!Holds(whole, type, Use::kRead)) break;
      return Descend(Value(whole, depth), type, Use::kRead, depth + 1);
    }
    case 6: {
      if (is_wgsl()) break;
      const std::optional<Expression> place = Place(type, Use::kWrite, depth);
      if (!place) break;
      return Update(*place, depth);
    }
    case 7:
      if (!type->scalar_or_vector()) break;
      return Choice(type, depth);
    case 8:
      if (!type->scalar_or_vector()) break;
      return Conversion(type, depth);
    default: break;
  }
  if (type->aggregate() || (type->shape != Shape::kScalar && dice_.OneIn(4))) {
    return Construct(type, depth);
  }
  if (type->scalar == Scalar::kBool) return Logic(type, depth);
  return dice_.OneIn(3) ? Builtin(type, depth) : Arithmetic(type, depth);
}

Expression Generator::Construct(const Type* type, int depth) {
  Expression whole = {Expression::kConstruct, type};
  const bool is_vector = type->shape == Shape::kVector;
  for (int i = 0; i < type->count; ++i) {
    const Type* part = type->Part(i);
    if (is_vector && type->count > 2 && i + 1 < type->count && dice_.OneIn(3)) {
      part = Numeric(type->scalar, 2);
      ++i;
    }
    whole.operands.push_back(Value(part, depth));
    if (is_vector && i == 0 && dice_.OneIn(4)) break;
  }
  return whole;
}

Expression Generator::Conversion(const Type* type, int depth) {
  using enum Scalar;
  Expression value = Value(Numeric(dice_.Pick({kBool, kInt, kUint, kFloat}), type->count), depth);
  if (value.type->integer() && type->scalar == kFloat) {
    value = WithNumber(value, Operation::kRemainder, 5);
  } else if (value.type->scalar == kFloat && type->integer()) {
    if (is_wgsl() && dice_.OneIn(2)) value = WithNumber(value, Operation::kMagnify, 1 << 30);
    if (!is_wgsl() && type->scalar == kUint) value = Operate(Operation::kAbs, value.type, {value});
  }
  return Convert(value, type->scalar);
}

Operation Generator::AnyArithmetic(const Type* type) {
  using enum Operation;
  if (!type->integer() || dice_.OneIn(3)) return dice_.Pick({kAdd, kSubtract, kMultiply});
  return dice_.Pick({kDivide, kRemainder, kAnd, kOr, kXor, kShiftLeft, kShiftRight});
}

// WGSL refuses a constant divisor of zero or shift of 32, and HLSL leaves the first undefined.
Expression Generator::RightOperand(Operation operation, const Type* type, int depth) {
  using enum Operation;
  const bool shifts = operation == kShiftLeft || operation == kShiftRight;
  if (shifts) type = Numeric(Scalar::kUint, type->count);
  if (shifts || operation == kDivide || operation == kRemainder) {
    if (dice_.OneIn(3)) return Number(type, dice_.Between(1, shifts ? 31 : 9));
    if (is_wgsl() || shifts) return RuntimeInteger(type, depth);
    const Expression small = WithNumber(Value(type, depth), kAnd, 7);
    return WithNumber(small, type->scalar == Scalar::kInt && dice_.OneIn(2) ? kSubtract : kAdd, 9);
  }
  const bool scales = is_wgsl() && type->shape == Shape::kMatrix
                          ? operation == kMultiply
                          : operation <= kMultiply && dice_.OneIn(4);
  return Value(scales ? Numeric(type->scalar) : type, depth);
}

Expression Generator::Arithmetic(const Type* type, int depth) {
  const Operation operation = AnyArithmetic(type);
  // A constant that loses bits to a shift is an error in WGSL.
  std::vector<Expression> operands = {
      operation == Operation::kShiftLeft ? RuntimeInteger(type, depth) : Value(type, depth),
      RightOperand(operation, type, depth)};
  if (operation <= Operation::kMultiply && dice_.OneIn(2)) std::swap(operands[0], operands[1]);
  return Operate(operation, type, std::move(operands));
}

Expression Generator::Logic(const Type* type, int depth) {
  using enum Operation;
  const bool is_scalar = type->shape == Shape::kScalar;
  const int choice = dice_.Below(10);
  if (choice == 0) return Operate(kNot, type, {Value(type, depth)});
  if (choice == 1 && is_scalar) {
    const Operation operation = dice_.Pick({kAny, kAll});
    return Operate(operation, type, {Logic(Numeric(Scalar::kBool, dice_.Between(2, 4)), depth)});
  }
  if (choice < 5) {
    const Operation operation = is_scalar && !dice_.OneIn(4) ? dice_.Pick({kAndThen, kOrElse})
                                                             : dice_.Pick({kBoth, kEither});
    return Operate(operation, type, {Value(type, depth + 1), Value(type, depth + 1)});
  }
  const Type* compared = Numeric(dice_.OneIn(6) ? Scalar::kFloat : AnyInteger(), type->count);
  const Operation operation =
      dice_.Pick({kEqual, kNotEqual, kLess, kLessEqual, kGreater, kGreaterEqual});
  return Operate(operation, type, {Value(compared, depth), Value(compared, depth)});
}

Expression Generator::Builtin(const Type* type, int depth) {
  using enum Operation;
  if (type->shape == Shape::kMatrix && dice_.OneIn(2)) {
    return Operate(kTranspose, type, {Value(Matrix(type->element->count, type->count), depth)});
  }
  if (type->shape == Shape::kMatrix ||
      (type->element == Numeric(Scalar::kFloat) && !dice_.OneIn(4))) {
    return MatrixProduct(type, depth);
  }
  if (type->shape == Shape::kScalar && dice_.OneIn(4)) {
    const Type* vector = Numeric(type->scalar, dice_.Between(2, 4));
    return Operate(kDot, type, {Value(vector, depth), Value(vector, depth)});
  }
  if (dice_.OneIn(3)) {
    const Operation operation = dice_.Pick({kMin, kMax});
    return Operate(operation, type, {Value(type, depth), Value(type, depth)});
  }
  Operation operation = type->scalar == Scalar::kUint ? dice_.Pick({kCountBits, kHighestBit})
                                                      : dice_.Pick({kNegate, kAbs});
  if (type->integer() && dice_.OneIn(3)) operation = kComplement;
  return Operate(operation, type, {Value(type, depth)});
}

Expression Generator::MatrixProduct(const Type* type, int depth) {
  const int inner = dice_.Between(2, 3);
  const Type* left = Numeric(Scalar::kFloat, inner);
  const Type* right = left;
  if (type->shape == Shape::kMatrix) {
    left = Matrix(type->count, inner);
    right = Matrix(inner, type->element->count);
  } else if (dice_.OneIn(2)) {
    left = Matrix(type->count, inner);
  } else {
    right = Matrix(inner, type->count);
  }
  if (is_wgsl()) std::swap(left, right);
  return Operate(Operation::kMatrixProduct, type, {Value(left, depth), Value(right, depth)});
}

Expression Generator::Choice(const Type* type, int depth) {
  const bool branches = !is_wgsl() && !dice_.OneIn(3);
  const Type* condition = Numeric(Scalar::kBool, branches || dice_.OneIn(2) ? 1 : type->count);
  std::vector<Expression> operands = {Value(condition, depth + 1), Value(type, depth),
                                      Value(type, depth)};
  if (is_wgsl()) std::swap(operands[0], operands[2]);
  return Operate(branches ? Operation::kConditional : Operation::kSelect, type,
                 std::move(operands));
}

Expression Generator::Update(const Expression& place, int depth) {
  const Type* type = place.type;
  if (type->aggregate() || type->scalar == Scalar::kBool || dice_.OneIn(3)) {
    return Assign(place, Value(type, depth));
  }
  const bool can_step = !is_wgsl() || (type->integer() && type->shape == Shape::kScalar);
  if (can_step && dice_.OneIn(4)) {
    return {
        Expression::kPostfix, type, {place}, dice_.Pick({Operation::kAdd, Operation::kSubtract})};
  }
  const Operation operation = AnyArithmetic(type);
  return Assign(place, RightOperand(operation, type, depth), operation);
}

// In WGSL, no two pointers share a root, and none points into a global that the callee mentions.
// HLSL passes shared memory by reference for Vulkan and copies it for Direct3D, so nothing may tell
// which.
std::optional<Expression> Generator::Call(const Function& callee, int depth) {
  const auto mentions = [&](const Variable* global) { return callee.globals.contains(global); };
  if (callee.size > fuel_ + 10 || std::ranges::any_of(hidden_, mentions)) return std::nullopt;

  Expression call = {.kind = Expression::kCall, .type = callee.result, .function = &callee};
  std::vector<const Variable*> roots;
  for (const Variable* parameter : callee.parameters) {
    const auto can_point_to = [&](const Variable& variable) {
      const Variable* root = RootOf(Named(&variable));
      if (variable.space != parameter->space) return false;
      return variable.space == Space::kUniform ||
             (variable.writable && !mentions(root) && std::ranges::count(roots, root) == 0);
    };
    const auto is_alike_when_copied = [&](const Variable& variable) {
      const bool may_be_shared = variable.space == Space::kStorage ||
                                 variable.space == Space::kWorkgroup ||
                                 variable.kind >= Variable::kPointer;
      return !may_be_shared || (parameter == callee.parameters.back() && !mentions(&variable) &&
                                std::ranges::count(roots, &variable) == 0);
    };
    std::optional<Expression> argument;
    if (parameter->kind < Variable::kPointer) {
      argument = Value(parameter->type, depth);
    } else if (is_wgsl()) {
      argument = Place(parameter->type, Use::kAddress, depth + 1, can_point_to);
      if (argument) roots.push_back(RootOf(*argument));
    } else {
      argument = Place(parameter->type, Use::kWrite, depth + 1, is_alike_when_copied);
      if (argument) roots.push_back(RootOf(*argument));
    }
    if (!argument) return std::nullopt;
    call.operands.push_back(std::move(*argument));
  }
  function_->globals.insert(callee.globals.begin(), callee.globals.end());
  fuel_ -= callee.size;
  return call;
}

std::optional<Expression> Generator::PartOfCall(const Type* type, int depth) {
  // The last function is the one being written, and the first is `note`.
  for (size_t i = tree_.functions.size() - 1; i-- > 0;) {
    const Function& callee = tree_.functions[i];
    if (callee.result == nullptr || (i > 0 && dice_.OneIn(3))) continue;
    const bool holds = Holds(callee.result, type, Use::kRead);
    const bool converts = callee.result->integer() && callee.result->shape == Shape::kScalar &&
                          type->shape == Shape::kScalar && type->scalar != Scalar::kFloat;
    if (!holds && !converts) continue;
    if (const std::optional<Expression> call = Call(callee, depth)) {
      return holds ? Descend(*call, type, Use::kRead, depth) : Convert(*call, type->scalar);
    }
  }
  return std::nullopt;
}

}  // namespace umber::test::random
