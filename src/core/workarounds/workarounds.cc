#include "core/workarounds/workarounds.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/concat.h"
#include "base/name_suggester.h"

namespace umber::core {

bool CheckWorkaroundNames(const GenerateOptions& options, Diagnostics& diagnostics) {
  for (const std::string& name : options.workarounds) {
    const auto name_of = [](const WorkaroundRow& row) { return row.pass.name; };
    if (std::ranges::count(WorkaroundTable(), name, name_of) != 0) continue;
    NameSuggester suggester(name);
    for (const WorkaroundRow& row : WorkaroundTable()) suggester.Consider(row.pass.name);
    diagnostics.Error({}, Concat("there is no workaround '", name, "'", suggester.Hint()));
    return false;
  }
  return true;
}

void RunWorkarounds(PassContext& context, bool early) {
  std::vector<const Pass*> passes;
  for (const WorkaroundRow& row : WorkaroundTable()) {
    if (row.is_early == early &&
        std::ranges::count(context.options.workarounds, row.pass.name) != 0)
      passes.push_back(&row.pass);
  }
  RunPipeline({.passes = passes}, context);
}

}  // namespace umber::core
