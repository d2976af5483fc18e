// Has the invocations of a workgroup share the work of zeroing its variables, as the entry point's
// function starts. Every target needs it for WGSL.
//
//   %me = BuiltinInput local_invocation_index
//   for (i = %me; i < 1024; i += workgroup size) Store @table[i], 0u
//   WorkgroupBarrier
#ifndef UMBER_CORE_TRANSFORM_ZERO_WORKGROUP_MEMORY_H_
#define UMBER_CORE_TRANSFORM_ZERO_WORKGROUP_MEMORY_H_

#include "core/pass/pipeline.h"

namespace umber::core {

void ZeroWorkgroupMemory(PassContext& context);

inline constexpr Pass kZeroWorkgroupMemory = {
    .name = "ZeroWorkgroupMemory",
    .forbids = {Op::kOverrideValue},
    .adds = {Op::kBuiltinInput, Op::kBufferView, Op::kAtomicStore},
    .run = ZeroWorkgroupMemory,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_ZERO_WORKGROUP_MEMORY_H_
