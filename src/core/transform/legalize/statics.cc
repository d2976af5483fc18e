#include "core/transform/legalize/statics.h"

#include <algorithm>
#include <utility>

#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

constexpr uint32_t kBitsPerLevel = 3;
constexpr uint32_t kBranches = 1 << kBitsPerLevel;

}  // namespace

Statics::Statics(Module& module, Facts& facts) {
  globals_ = FindGlobals(module, [&](const Global& global) { return facts.IsStatic(global.type); });
  std::ranges::sort(globals_);
  std::vector<Member> level;
  for (const GlobalId id : globals_) {
    TypeId& type = module.globals.Edit(id).type;
    level.push_back({.type = Pointee(type)});
    type = facts.WithTags(type);
  }
  for (; level.size() > 1; ++levels_) {
    std::vector<Member> above;
    for (size_t first = 0; first < level.size(); first += kBranches) {
      const auto members =
          std::span(level).subspan(first, std::min<size_t>(kBranches, level.size() - first));
      above.push_back({.type = module.types.AddStruct({.members = members}, 0, 0)});
    }
    level = std::move(above);
  }
  if (!level.empty()) type_ = level[0].type;
}

bool Statics::Contains(GlobalId global) const {
  return std::ranges::binary_search(globals_, global);
}

VariablePart Statics::Locate(GlobalId global) const {
  const auto leaf =
      static_cast<uint32_t>(std::ranges::lower_bound(globals_, global) - globals_.begin());
  VariablePart part = {kSlot};
  for (uint32_t level = levels_; level-- > 0;) {
    part.push_back((leaf >> level * kBitsPerLevel) % kBranches);
  }
  return part;
}

}  // namespace umber::core
