// Writes one entry point of a module as HLSL, for DXC or FXC.
#ifndef UMBER_HLSL_WRITER_WRITER_H_
#define UMBER_HLSL_WRITER_WRITER_H_

#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "core/pass/target_profile.h"
#include "umber/options.h"

namespace umber::hlsl::writer {

core::TargetProfile ProfileFor(const GenerateOptions& options);

// Sets `text` to the shader, or reports an error and returns false.
bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text);

// What Write calls an entry point that has this name in its source.
std::string WrittenName(std::string_view entry_point);

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_WRITER_H_
