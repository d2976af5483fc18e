#include "test/random/nodes.h"

#include <algorithm>
#include <utility>

namespace umber::test::random {

Expression Number(const Type* type, int64_t number) {
  if (type->shape == Shape::kVector) {
    return {Expression::kConstruct, type, {Number(type->element, number)}};
  }
  return {.kind = Expression::kLiteral, .type = type, .number = number};
}

Expression Named(const Variable* variable) {
  return {.kind = Expression::kVariable, .type = variable->type, .variable = variable};
}

Expression PartOf(const Expression& whole, int index) {
  const Type* type = whole.type->Part(index);
  if (whole.type->shape == Shape::kStruct) {
    return {.kind = Expression::kMember, .type = type, .operands = {whole}, .number = index};
  }
  return {Expression::kIndex, type, {whole, Number(Numeric(Scalar::kInt), index)}};
}

Expression Operate(Operation operation, const Type* type, std::vector<Expression> operands) {
  return {Expression::kOperate, type, std::move(operands), operation};
}

Expression WithNumber(const Expression& left, Operation operation, int64_t right) {
  return Operate(operation, left.type, {left, Number(left.type, right)});
}

Expression Convert(const Expression& value, Scalar to) {
  if (value.type->scalar == to) return value;
  return Operate(Operation::kConvert, Numeric(to, value.type->count), {value});
}

Expression Assign(const Expression& place, const Expression& value, Operation operation) {
  return {Expression::kAssign, place.type, {place, value}, operation};
}

Statement Evaluate(const Expression& effect) { return {Statement::kEvaluate, effect}; }

bool IsConstant(const Expression& expression) {
  if (expression.variable != nullptr) return expression.variable->kind == Variable::kConstant;
  return expression.kind < Expression::kCall &&
         std::ranges::all_of(expression.operands, IsConstant);
}

const Variable* RootOf(const Expression& place) {
  if (place.variable == nullptr) return RootOf(place.operands[0]);
  return place.variable->root != nullptr ? place.variable->root : place.variable;
}

}  // namespace umber::test::random
