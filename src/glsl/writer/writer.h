// Writes one entry point of a module as GLSL ES 3.1 or GLSL 4.5.
#ifndef UMBER_GLSL_WRITER_WRITER_H_
#define UMBER_GLSL_WRITER_WRITER_H_

#include <string>

#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "core/pass/pass_context.h"
#include "umber/options.h"
#include "umber/reflection.h"

namespace umber::glsl::writer {

// Sets `text` to the shader, or reports an error and returns false.
bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text);

// Describes the interface of what Write gives. The context's module is an overlay.
bool Reflect(core::PassContext& context, Reflection& reflection);

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_WRITER_H_
