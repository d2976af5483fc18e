// WGSL evaluates an expression of constants or overrides early, and refuses the whole shader if
// that fails, even in code that never runs. This pass folds such an expression, or else makes an
// operand a `let`, which leaves the work for run time.
//
//   %y = Div %x, 0i   =>   %zero = Let 0i
//                          %y = Div %x, %zero
#ifndef UMBER_WGSL_WRITER_RAISE_CONSTANT_EXPRESSIONS_H_
#define UMBER_WGSL_WRITER_RAISE_CONSTANT_EXPRESSIONS_H_

#include "base/id_table.h"
#include "core/ir/simplify.h"
#include "core/pass/pipeline.h"
#include "wgsl/writer/dialect.h"

namespace umber::wgsl::writer {

// Tells which constants have no infinity or NaN in them, and so can be const-expressions.
class FiniteConstants {
 public:
  explicit FiniteConstants(const core::Module& module) : module_(module) {}

  bool IsFinite(core::ConstId id);

 private:
  const core::Module& module_;
  IdTable<core::ConstId, std::optional<bool>> composites_;
};

Replacement DeferEvaluation(Rewriter& b, const Instruction& instruction);

inline constexpr core::Pass kConstantExpressions = {
    .name = "ConstantExpressions",
    .triggers = core::kSimplifiable | core::Features{Op::kAccess, Op::kAccessGuarded},
    .rule = DeferEvaluation,
};

// Has each entry point store the initial values that a declaration cannot give: those that are not
// finite, and for the optimizer's sake those that depend on overrides. The optimizer takes an
// override only as a SpecConstant.
void PrepareEarlyValues(core::PassContext& context);

inline constexpr core::Pass kEarlyValues = {
    .name = "EarlyValues",
    .removes = {Op::kOverrideValue},
    .run = PrepareEarlyValues,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_CONSTANT_EXPRESSIONS_H_
