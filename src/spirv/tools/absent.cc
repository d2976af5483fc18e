// Takes the place of spirv_tools.cc in a libdxcompiler that is built without SPIRV-Tools.
#include "spirv/tools/spirv_tools.h"

namespace umber::spirv::tools {

constexpr char kAbsent[] = "this build has no SPIRV-Tools";

bool IsLinked() { return false; }

std::string ValidateSpirv(std::string_view, SpirvRules) { return kAbsent; }

// These two say yes, so that the user hears the true reason from OptimizeSpirv.
bool AreOptimizerFlags(const std::vector<std::string>&) { return true; }
bool CanReadSpirv(std::string_view) { return true; }

std::string OptimizeSpirv(const OptimizerSettings&, std::string&) { return kAbsent; }

bool DisassembleSpirv(std::string&) { return false; }

}  // namespace umber::spirv::tools
