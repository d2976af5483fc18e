// Writes one entry point of a module as SPIR-V for Vulkan.
#ifndef UMBER_SPIRV_WRITER_WRITER_H_
#define UMBER_SPIRV_WRITER_WRITER_H_

#include <string>

#include "base/diagnostics.h"
#include "core/pass/pass_context.h"
#include "umber/reflection.h"

namespace umber::spirv::writer {

// Sets `bytes` to the module's words in host order, or reports an error and returns false.
bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& bytes);

// Describes the interface of what Write gives.
bool Reflect(core::PassContext& context, Reflection& reflection);

// Write's last step, for a module that has been raised. Reflect raises one that is from HLSL.
bool WriteRaised(core::PassContext& context, std::string& bytes);

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_WRITER_H_
