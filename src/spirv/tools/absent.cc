// Takes the place of spirv_tools.cc in a build that lacks the validator and the optimizer.
#include "spirv/tools/spirv_tools.h"

namespace umber::spirv::tools {

constexpr char kAbsent[] = "this build has no SPIRV-Tools";

bool IsLinked() { return false; }

std::string ValidateSpirv(std::string_view, SpirvRules) { return kAbsent; }

// These two find no fault, so that the user hears the true reason from OptimizeSpirv.
bool AreOptimizerFlags(const std::vector<std::string>&) { return true; }
bool IsTooNew(std::string_view, std::string_view) { return false; }

std::string OptimizeSpirv(const OptimizerSettings&, std::string&) { return kAbsent; }

}  // namespace umber::spirv::tools
