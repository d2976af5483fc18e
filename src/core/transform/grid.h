// Sizes and indices in the grid of a dispatch, for the built-ins that a target lacks.
#ifndef UMBER_CORE_TRANSFORM_GRID_H_
#define UMBER_CORE_TRANSFORM_GRID_H_

#include "core/ir/builder.h"

namespace umber::core {

// A vec3<u32>, which is a constant unless an axis is a specialization constant.
Value WorkgroupSize(Builder& b, const EntryPoint& entry_point);

// How many invocations `workgroups` have along each axis. Overrides must be substituted already.
Value GridSize(Builder& b, const EntryPoint& entry_point, Value workgroups);

// id.x + counts.x * (id.y + counts.y * id.z)
Value Linearize(Builder& b, Value id, Value counts);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_GRID_H_
