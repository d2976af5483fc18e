// Writes one entry point of a module as HLSL, for DXC or FXC.
#ifndef UMBER_HLSL_WRITER_WRITER_H_
#define UMBER_HLSL_WRITER_WRITER_H_

#include <string>

#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "core/pass/pass_context.h"
#include "umber/reflection.h"

namespace umber::hlsl::writer {

// Sets `text` to the shader, or reports an error and returns false.
bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text);

// Describes the interface of what Write gives.
bool Reflect(core::PassContext& given, Reflection& reflection);

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_WRITER_H_
