#include "umber/strip.h"

#include <utility>

#include "base/diagnostics.h"
#include "spirv/strip/strip.h"

namespace umber {

Output StripSpirv(std::string_view module, const StripOptions& options) {
  Output output;
  std::string problem = spirv::Strip(module, options, output.bytes);
  if (problem.empty()) return output;
  const Sources sources;
  Diagnostics diagnostics(sources);
  diagnostics.Error({}, std::move(problem));
  return {Status::kBadInput, {}, diagnostics.Take()};
}

}  // namespace umber
