// Sizes and indices in the grid of a dispatch, for the built-ins that a target lacks.
#ifndef UMBER_CORE_TRANSFORM_GRID_H_
#define UMBER_CORE_TRANSFORM_GRID_H_

#include "absl/functional/function_ref.h"
#include "core/ir/builder.h"

namespace umber::core {

// A vec3<u32>, which is a constant unless an axis is a specialization constant.
Value WorkgroupSize(Builder& b, const EntryPoint& entry_point);

// No device comes near this, but passes number a workgroup's invocations with a u32.
inline constexpr uint32_t kMaxInvocations = INT32_MAX;

// The product of the axes that are constants, or one more than that limit if it is larger.
uint32_t KnownInvocations(const Module& module, const EntryPoint& entry_point);

constexpr bool IsLinearIndex(Builtin builtin) {
  return builtin == Builtin::kWorkgroupIndex || builtin == Builtin::kGlobalInvocationIndex;
}

// Computes one of those from the built-ins that `load` gives, each a vec3<u32>. Overrides must be
// substituted already.
Value LinearIndex(Builder& b, Builtin builtin, absl::FunctionRef<Value(Builtin)> load);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_GRID_H_
