// Validation, optimization and disassembly by SPIRV-Tools, under the rules of the oldest Vulkan
// that takes the module's SPIR-V version.
#ifndef UMBER_SPIRV_TOOLS_SPIRV_TOOLS_H_
#define UMBER_SPIRV_TOOLS_SPIRV_TOOLS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace umber::spirv::tools {

// False in a build that lacks the validator and the optimizer, where those jobs fail.
bool IsLinked();

// What a module may do beyond those rules.
struct SpirvRules {
  bool relaxed_layout = false;
  bool scalar_layout = false;
  bool standard_uniform_layout = false;
  bool universal = false;  // It is not for Vulkan.
};

// Returns what is wrong with the module, or an empty string.
std::string ValidateSpirv(std::string_view bytes, SpirvRules rules = {});

struct OptimizerSettings {
  std::vector<std::string> flags;  // As spirv-opt spells them.
  SpirvRules rules;
  uint32_t max_id = 0;
  bool preserve_bindings = false;
};

bool AreOptimizerFlags(const std::vector<std::string>& flags);

// Replaces the module with a better one. Otherwise leaves it, and returns the reason.
std::string OptimizeSpirv(const OptimizerSettings& settings, std::string& bytes);

// Whether the problem that one of those found is that the linked SPIRV-Tools is older than
// something that the module uses.
bool IsTooNew(std::string_view bytes, std::string_view problem);

// Replaces the module with its assembly, and returns whether it could.
bool DisassembleSpirv(std::string& bytes);

}  // namespace umber::spirv::tools

#endif  // UMBER_SPIRV_TOOLS_SPIRV_TOOLS_H_
