// Evaluates a module's overrides on demand, with the values that the options give.
#ifndef UMBER_CORE_TRANSFORM_OVERRIDE_EVALUATOR_H_
#define UMBER_CORE_TRANSFORM_OVERRIDE_EVALUATOR_H_

#include <span>
#include <vector>

#include "core/pass/pass_context.h"

namespace umber::core {

class OverrideEvaluator {
 public:
  // Reports keys that name no override, and values that do not fit their types.
  explicit OverrideEvaluator(PassContext& context);

  // Reports each declaration that these depend on and that has neither a value nor a default.
  void RequireValues(std::span<const OverrideId> roots);

  // A constant or an absent operand is its own value. After any error the result is absent.
  Value Evaluate(Value value);

 private:
  void SetValue(OverrideId id, double number);
  // The value of an operand, which is absent if it has not been evaluated.
  Value Known(Value operand) const;
  // The operands that the node needs, as far as the values known so far tell.
  std::span<const Value> NeededOperands(const Override& node) const;
  Value Compute(const Override& node);
  Value ComputeOperation(const Override& node);
  void CheckRange(const Override& node);

  Module& module_;
  Diagnostics& diagnostics_;
  std::vector<Value>& values_;
  std::vector<OverrideId> stack_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_OVERRIDE_EVALUATOR_H_
