// Keeps overrides open, as specialization constants, where the options ask for it. What depends on
// one is computed as the shader runs, which the driver folds once it knows the values.
//
//   ?area = Mul ?width, 4u            %w = SpecConstant ?width
//   %n = OverrideValue ?area     =>   %n = Mul %w, 4u
#ifndef UMBER_CORE_TRANSFORM_OPEN_OVERRIDES_H_
#define UMBER_CORE_TRANSFORM_OPEN_OVERRIDES_H_

#include <vector>

#include "core/pass/rewriter.h"

namespace umber::core {

class OpenOverrides {
 public:
  // Decides which stay open for the module's one entry point, and warns of each that cannot. It
  // follows the OverrideEvaluator's constructor, which notes the values that were given.
  explicit OpenOverrides(PassContext& context);

  // Whether the value depends on an open override, so that the evaluator must not be asked.
  bool Varies(Value value) const {
    return value.is_override() && nodes_[Index(value.override_id())].varies;
  }

  // Rewrites the functions, initializers and workgroup sizes that vary. `evaluate` gives the
  // constant for a value that does not.
  void Apply(absl::FunctionRef<Value(Value)> evaluate);

 private:
  struct Node {
    bool needed = false;
    bool varies = false;
    bool may_be_skipped = false;     // It is on the right of an `&&` or `||` that varies.
    const char* fixed_by = nullptr;  // What needs its value now.
    Value constant = {};             // The specialization constant that an open one becomes.
    Value local = {};                // Its value in the function being rewritten.
  };

  const Override& At(uint32_t index) const { return module_.override_at(OverrideId{index}); }
  bool WasGiven(uint32_t index) const { return static_cast<bool>(context_.override_values[index]); }
  bool HasVaryingOperand(const Override& node) const;
  void Fix(Value value, const char* reason);
  void FindNeeded();
  void FindVarying();
  void DeferRightSides();
  void AddConstants(absl::FunctionRef<Value(Value)> evaluate);
  void RewriteFunction(FunctionId id, absl::FunctionRef<Value(Value)> evaluate);
  void Compute(Builder& b, std::vector<OverrideId> wanted,
               absl::FunctionRef<Value(Value)> evaluate);
  Value ComputeOperation(Builder& b, const Override& node, std::vector<Value> operands);

  PassContext& context_;
  Module& module_;
  EntryPoint& entry_;
  std::vector<Node> nodes_;  // By OverrideId.
  std::vector<OverrideId> computed_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_OPEN_OVERRIDES_H_
