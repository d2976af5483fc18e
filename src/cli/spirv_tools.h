// Validation and disassembly by SPIRV-Tools, under the rules of the oldest Vulkan that takes the
// module's SPIR-V version.
#ifndef UMBER_CLI_SPIRV_TOOLS_H_
#define UMBER_CLI_SPIRV_TOOLS_H_

#include <string>
#include <string_view>

namespace umber::cli {

// Returns what is wrong with the module, or an empty string.
std::string ValidateSpirv(std::string_view bytes);

// Replaces the module with its assembly, and returns whether it could.
bool DisassembleSpirv(std::string& bytes);

}  // namespace umber::cli

#endif  // UMBER_CLI_SPIRV_TOOLS_H_
