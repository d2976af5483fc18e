#include "core/transform/override_evaluator.h"

#include <cmath>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "core/constant/evaluate.h"

namespace umber::core {
namespace {

using Kind = Override::Kind;

// As WebGPU converts a pipeline constant.
std::optional<ConstId> ConvertNumber(Module& module, double number, TypeId type) {
  const Scalar scalar = module.types[type].scalar;
  if (!std::isfinite(number)) return std::nullopt;
  if (scalar == Scalar::kBool) return Constants::Bool(number != 0);
  if (IsFloat(scalar)) {
    const Evaluated converted =
        ConvertConstant(module, module.constants.Float(Scalar::kAbstractFloat, number), type);
    return converted.status == EvalStatus::kOk ? std::optional(converted.value) : std::nullopt;
  }
  const double whole = std::trunc(number);
  const double end = std::ldexp(1, static_cast<int>(BitWidth(scalar)) - IsSigned(scalar));
  if (whole >= end || whole < (IsSigned(scalar) ? -end : 0)) return std::nullopt;
  return IsSigned(scalar) ? module.constants.Int(scalar, static_cast<int64_t>(whole))
                          : module.constants.FromBits(scalar, static_cast<uint64_t>(whole));
}

std::string NameOf(const Module& module, const Override& node) {
  return std::string(module.symbols[node.name]);
}

}  // namespace

OverrideEvaluator::OverrideEvaluator(PassContext& context)
    : module_(context.module), diagnostics_(context.diagnostics), values_(context.override_values) {
  values_.assign(module_.override_count(), Value());
  if (context.options.overrides.empty()) return;

  absl::flat_hash_map<std::string, OverrideId> by_key;
  for (uint32_t i = 0; i < module_.override_count(); ++i) {
    const Override& node = module_.override_at(OverrideId{i});
    if (node.kind != Kind::kDeclaration) continue;
    by_key.emplace(NameOf(module_, node), OverrideId{i});
    if (node.id) by_key.emplace(Concat(*node.id), OverrideId{i});
  }
  for (const OverrideValue& given : context.options.overrides) {
    if (const auto found = by_key.find(given.key); found != by_key.end()) {
      SetValue(found->second, given.value);
    } else {
      diagnostics_.Error({}, Concat("no override has the name or id '", given.key, "'"));
    }
  }
}

void OverrideEvaluator::SetValue(OverrideId id, double number) {
  const Override& node = module_.override_at(id);
  if (const std::optional<ConstId> value = ConvertNumber(module_, number, node.type)) {
    values_[Index(id)] = *value;
  } else {
    diagnostics_.Error(node.span, Concat("the value ", number, " does not fit the type of '",
                                         NameOf(module_, node), "'"));
  }
}

void OverrideEvaluator::RequireValues(std::span<const OverrideId> roots) {
  std::vector<bool> seen(module_.override_count());
  stack_.assign(roots.begin(), roots.end());
  while (!stack_.empty()) {
    const OverrideId id = stack_.back();
    stack_.pop_back();
    if (seen[Index(id)]) continue;
    seen[Index(id)] = true;
    const Override& node = module_.override_at(id);
    if (node.kind == Kind::kDeclaration && node.operands.empty() && !values_[Index(id)]) {
      Compute(node);
    }
    for (const Value operand : node.operands) {
      if (operand.is_override()) stack_.push_back(operand.override_id());
    }
  }
}

Value OverrideEvaluator::Known(Value operand) const {
  return operand.is_override() ? values_[Index(operand.override_id())] : operand;
}

std::span<const Value> OverrideEvaluator::NeededOperands(const Override& node) const {
  if (node.kind != Kind::kLogicalAnd && node.kind != Kind::kLogicalOr) return node.operands;
  const Value undecided = Constants::Bool(node.kind == Kind::kLogicalAnd);
  return Known(node.operands[0]) == undecided ? node.operands : node.operands.first(1);
}

Value OverrideEvaluator::Evaluate(Value value) {
  if (!value.is_override()) return value;
  stack_.assign(1, value.override_id());
  while (!stack_.empty() && !diagnostics_.failed()) {
    const OverrideId id = stack_.back();
    if (values_[Index(id)]) {
      stack_.pop_back();
      continue;
    }
    const Override& node = module_.override_at(id);
    const size_t waiting = stack_.size();
    for (const Value operand : NeededOperands(node)) {
      if (operand.is_override() && !Known(operand)) stack_.push_back(operand.override_id());
    }
    if (stack_.size() == waiting) values_[Index(id)] = Compute(node);
  }
  return diagnostics_.failed() ? Value() : Known(value);
}

// A check that passes has the value true.
Value OverrideEvaluator::Compute(const Override& node) {
  switch (node.kind) {
    case Kind::kDeclaration:
      if (!node.operands.empty()) return Known(node.operands[0]);
      diagnostics_.Error(node.span, Concat("the override '", NameOf(module_, node),
                                           "' has no default, and was given no value"));
      break;
    case Kind::kLogicalAnd:
    case Kind::kLogicalOr: return Known(NeededOperands(node).back());
    case Kind::kOperation:
    case Kind::kOperandCheck: return ComputeOperation(node);
    case Kind::kRangeCheck: CheckRange(node); break;
    case Kind::kAssertion:
      if (Known(node.operands[0]) != ConstId::kTrue) {
        diagnostics_.Error(node.span, NameOf(module_, node));
      }
      break;
  }
  return ConstId::kTrue;
}

Value OverrideEvaluator::ComputeOperation(const Override& node) {
  absl::InlinedVector<std::optional<ConstId>, 4> known;
  absl::InlinedVector<ConstId, 4> operands;
  for (const Value operand : node.operands) {
    known.push_back(operand ? std::optional(Known(operand).constant()) : std::nullopt);
    if (operand) operands.push_back(*known.back());
  }
  const Evaluated result =
      node.kind == Kind::kOperation
          ? core::Evaluate(module_, node.op, node.type, operands)
          : Evaluated{ConstId::kTrue, CheckKnownOperands(module_, node.op, node.type, known)};
  if (result.status != EvalStatus::kOk) {
    diagnostics_.Error(node.span,
                       DescribeFailure(module_, result.status, node.op, node.type, known));
  }
  return result.value;
}

void OverrideEvaluator::CheckRange(const Override& node) {
  const auto number = [&](int operand) {
    return module_.constants[Known(node.operands[operand]).constant()].as_int();
  };
  if (number(0) >= number(1) && number(0) < number(2)) return;
  diagnostics_.Error(node.span,
                     DescribeOutOfRange(NameOf(module_, node), number(0), number(1), number(2)));
}

}  // namespace umber::core
