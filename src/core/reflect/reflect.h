// Describes a module's entry points to the application.
#ifndef UMBER_CORE_REFLECT_REFLECT_H_
#define UMBER_CORE_REFLECT_REFLECT_H_

#include "core/pass/pipeline.h"
#include "umber/reflection.h"

namespace umber::core {

EntryPointSummary Summarize(const Module& module, const EntryPoint& entry);

// The passes that fix the interface of WGSL, and of HLSL that was read for Direct3D. Later ones
// only change how it is spelled.
const Pipeline& InterfacePipeline();

// The context's module has been through InterfacePipeline, or if it is HLSL for Vulkan, through
// the SPIR-V writer's. Returns false after an error.
bool Reflect(PassContext& context, Reflection& reflection);

// The context's module is an overlay of WGSL's, on which no pass has run.
bool ReflectModule(PassContext& context, ModuleReflection& reflection);

}  // namespace umber::core

#endif  // UMBER_CORE_REFLECT_REFLECT_H_
