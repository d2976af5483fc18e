// The `// flags:` comments by which a shader sets its own options.
#ifndef UMBER_CLI_GOLDEN_SHADER_FLAGS_H_
#define UMBER_CLI_GOLDEN_SHADER_FLAGS_H_

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace umber::cli {

// Both return what is wrong, or an empty string.

// Applies words that may only change the translation.
std::string ApplyFlags(const std::vector<std::string>& words, Arguments& arguments);

// Applies each such comment. One that is nearly right is an error.
std::string ParseShaderFlags(std::string_view source, Arguments& arguments);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_SHADER_FLAGS_H_
