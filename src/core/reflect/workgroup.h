// The size and the memory of a WGSL compute shader's workgroup, without a look at its code.
#ifndef UMBER_CORE_REFLECT_WORKGROUP_H_
#define UMBER_CORE_REFLECT_WORKGROUP_H_

#include <cstdint>
#include <optional>

#include "base/source.h"
#include "core/ir/module.h"
#include "umber/umber.h"

namespace umber::core {

// WebGPU rounds each variable's size up to this.
inline constexpr uint64_t kWorkgroupVariableAlignment = 16;

// The options must be ones that generate. It is absent in another stage, and where the
// options choose no one entry point or leave an override without a value.
std::optional<Workgroup> FindWorkgroup(const Module& frozen, const GenerateOptions& options,
                                       const Sources& sources);

}  // namespace umber::core

#endif  // UMBER_CORE_REFLECT_WORKGROUP_H_
