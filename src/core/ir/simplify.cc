#include "core/ir/simplify.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/constant/evaluate.h"

namespace umber::core {
namespace {

// Those for which the evaluator's infinities and NaNs are the ones that IEEE 754 defines.
constexpr Features kExactOnOverflow = {Op::kNegate, Op::kAdd,   Op::kSub,     Op::kMul,
                                       Op::kDiv,    Op::kScale, Op::kConvert, Op::kAbs};

bool IsKnown(Value operand) {
  return operand.is_constant() || operand.kind() == Value::Kind::kLiteral;
}

Value SimplifySelect(const Builder& b, const Instruction& select) {
  if (!select.condition().is_constant()) return {};
  const Constant condition = b.constants()[select.condition().constant()];
  if (condition.stored > 1) return {};
  return condition.zero ? select.if_false() : select.if_true();
}

Value SimplifyExtract(Builder& b, const Instruction& extract) {
  Value base = extract.base();
  std::span<const Value> indices = extract.indices();
  for (; !indices.empty() && base.is_local(); indices = indices.subspan(1)) {
    const Instruction source = b.body()[base.local()];
    if (source.op == Op::kSplat) {
      base = source.operand();
    } else if (source.op == Op::kConstruct &&
               source.operands.size() == b.types()[source.type].count) {
      base = source.argument(indices[0].literal());
    } else {
      break;
    }
  }
  if (indices.empty()) return base;
  if (base == extract.base()) return {};
  absl::InlinedVector<Value, 8> operands = {base};
  for (const Value index : indices) operands.push_back(index);
  return b.Add(Op::kExtract, extract.type, operands);
}

bool IsZeroInteger(const Builder& b, Value value) {
  if (!value.is_constant()) return false;
  const Constant constant = b.constants()[value.constant()];
  return constant.zero && IsInteger(b.types()[constant.type].scalar);
}

}  // namespace

Value Fold(Module& module, const Instruction& instruction) {
  if (!std::ranges::all_of(instruction.operands, IsKnown) || !CanEvaluate(instruction.op))
    return {};
  absl::InlinedVector<ConstId, 8> operands;
  for (const Value operand : instruction.operands) {
    operands.push_back(operand.is_constant() ? operand.constant()
                                             : module.constants.U32(operand.literal()));
  }
  const auto [value, status] = Evaluate(module, instruction.op, instruction.type, operands);
  const bool exact = status == EvalStatus::kOk || status == EvalStatus::kShiftOverflow ||
                     (status == EvalStatus::kOverflow && kExactOnOverflow.Has(instruction.op));
  return exact ? value : Value();
}

Value Simplify(Builder& b, const Instruction& instruction) {
  if (std::ranges::all_of(instruction.operands, IsKnown)) return Fold(b.module(), instruction);
  switch (instruction.op) {
    case Op::kSelect: return SimplifySelect(b, instruction);
    case Op::kExtract: return SimplifyExtract(b, instruction);
    case Op::kAbs:
      return IsUnsigned(b.types()[instruction.type].scalar) ? instruction.operand() : Value();
    case Op::kAdd:
      if (IsZeroInteger(b, instruction.lhs())) return instruction.rhs();
      [[fallthrough]];
    case Op::kSub: return IsZeroInteger(b, instruction.rhs()) ? instruction.lhs() : Value();
    case Op::kMin: return instruction.lhs() == b.U32(0) ? instruction.lhs() : Value();
    default: return {};
  }
}

bool AreOrdered(Module& module, Value low, Value high) {
  if (!low.is_constant() || !high.is_constant()) return false;
  const TypeId bools =
      module.types.WithScalar(module.constants[low.constant()].type, Scalar::kBool);
  const Value operands[] = {low, high};
  const Value crossed = Fold(module, {Op::kGreaterEqual, 0, bools, operands});
  return crossed && module.constants[crossed.constant()].zero;
}

Value AddSimplified(Builder& b, Op op, TypeId type, std::initializer_list<Value> operands) {
  const Value simpler = Simplify(b, {op, 0, type, operands});
  return simpler ? simpler : b.Add(op, type, operands);
}

}  // namespace umber::core
