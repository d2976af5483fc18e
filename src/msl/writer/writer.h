// Writes a module as MSL.
#ifndef UMBER_MSL_WRITER_WRITER_H_
#define UMBER_MSL_WRITER_WRITER_H_

#include <string>

#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "core/pass/pass_context.h"
#include "umber/options.h"
#include "umber/reflection.h"

namespace umber::msl::writer {

// Sets `text` to the shader, or reports an error and returns false.
bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text);

// Describes the interface of what Write gives. The context's module is an overlay.
bool Reflect(core::PassContext& context, Reflection& reflection);

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_WRITER_H_
