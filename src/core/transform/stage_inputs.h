// What each writer's ShaderIO does alike to give an entry point's function its inputs.
#ifndef UMBER_CORE_TRANSFORM_STAGE_INPUTS_H_
#define UMBER_CORE_TRANSFORM_STAGE_INPUTS_H_

#include "absl/functional/function_ref.h"
#include "core/ir/builder.h"

namespace umber::core {

// Calls the entry point's function. `load` is asked for each input in order, and those that are
// members of one parameter are gathered into its struct.
Value CallWithInputs(Builder& b, const EntryPoint& entry_point,
                     absl::FunctionRef<Value(const StageValue&)> load);

// A vec3<u32>, which is a constant unless an axis is a specialization constant.
Value WorkgroupSize(Builder& b, const EntryPoint& entry_point);

// How many invocations `workgroups` have along each axis. Overrides must be substituted already.
Value GridSize(Builder& b, const EntryPoint& entry_point, Value workgroups);

// id.x + counts.x * (id.y + counts.y * id.z)
Value Linearize(Builder& b, Value id, Value counts);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_STAGE_INPUTS_H_
