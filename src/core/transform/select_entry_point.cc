#include "core/transform/select_entry_point.h"

#include <string>

#include "base/compiler.h"
#include "base/concat.h"

namespace umber::core {
namespace {

UMBER_COLD void ReportNoChoice(const Module& original, const std::string& wanted,
                               Diagnostics& diagnostics) {
  constexpr size_t kMaxListed = 20;
  const std::vector<EntryPoint>& choices = original.entry_points;
  if (choices.empty()) {
    diagnostics.Error({}, "the shader has no entry point");
    return;
  }
  std::string message = wanted.empty() ? "the shader has several entry points"
                                       : Concat("there is no entry point '", wanted, "'");
  for (size_t i = 0; i < choices.size() && i < kMaxListed; ++i) {
    message += Concat(i == 0 ? "; choose from '" : ", '",
                      std::string(original.symbols[choices[i].name]), "'");
  }
  if (choices.size() > kMaxListed) {
    message += Concat(" and ", choices.size() - kMaxListed, " more");
  }
  diagnostics.Error({}, message);
}

// As in DXC, a library's several entry points keep their names.
void Rename(PassContext& context) {
  const std::string& name = context.options.new_entry_point_name;
  if (name.empty() || context.module.entry_points.size() != 1) return;
  context.module.entry_points[0].name = context.module.symbols.Intern(name);
}

}  // namespace

const EntryPoint* ChosenEntryPoint(const Module& frozen, const GenerateOptions& options) {
  const std::string& wanted = options.entry_point;
  if (frozen.entry_points.size() != 1)
    return wanted.empty() ? nullptr
                          : frozen.FindEntryPoint(Symbols(&frozen.symbols).InternStable(wanted));
  const EntryPoint& only = frozen.entry_points.front();
  return wanted.empty() || frozen.symbols[only.name] == wanted ? &only : nullptr;
}

void SelectEntryPoint(PassContext& context) {
  constexpr size_t kRoomForAdded = 8;
  Module& module = context.module;
  const Module& original = module.original();
  const std::string& wanted = context.options.entry_point;
  if (original.is_library && wanted.empty()) {
    module.live_functions = original.live_functions;
    module.live_globals = original.live_globals;
    module.entry_points = original.entry_points;
    module.exports = original.exports;
    return Rename(context);
  }
  const EntryPoint* chosen = ChosenEntryPoint(original, context.options);
  if (chosen == nullptr) return ReportNoChoice(original, wanted, context.diagnostics);
  module.live_functions.reserve(chosen->functions.size() + kRoomForAdded);
  module.live_functions = chosen->functions;
  module.live_globals.reserve(chosen->globals.size() + kRoomForAdded);
  module.live_globals = chosen->globals;
  module.entry_points = std::vector(chosen, chosen + 1);
  Rename(context);
}

std::string_view SourceNameOfEntryPoint(const PassContext& context, size_t position) {
  if (!context.options.entry_point.empty()) return context.options.entry_point;
  const Module& original = context.module.original();
  return original.symbols[original.entry_points[position].name];
}

}  // namespace umber::core
