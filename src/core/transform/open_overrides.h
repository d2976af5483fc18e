// Keeps overrides open, as specialization constants, where the options ask for it. What depends on
// one is computed as the shader runs, which the driver folds once it knows the values.
//
//   ?area = Mul ?width, 4u            %w = SpecConstant ?width
//   %n = OverrideValue ?area     =>   %n = Mul %w, 4u
#ifndef UMBER_CORE_TRANSFORM_OPEN_OVERRIDES_H_
#define UMBER_CORE_TRANSFORM_OPEN_OVERRIDES_H_

#include "core/transform/override_evaluator.h"

namespace umber::core {

// Decides which stay open for the module's one entry point, and warns of each that cannot. It
// rewrites the functions, initializers and workgroup sizes that depend on those, and has the
// evaluator make the checks that do not.
void KeepOverridesOpen(PassContext& context, OverrideEvaluator& evaluator);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_OPEN_OVERRIDES_H_
