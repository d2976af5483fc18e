#include "umber/workarounds.h"

#include "core/workarounds/workarounds.h"

namespace umber {

std::vector<Workaround> Workarounds() {
  std::vector<Workaround> all;
  for (const core::WorkaroundRow& row : core::WorkaroundTable()) {
    all.push_back({row.pass.name, row.effect, row.drivers});
  }
  return all;
}

std::vector<std::string> WorkaroundsFor(const VulkanDevice& device) {
  std::vector<std::string> names;
  for (const core::WorkaroundRow& row : core::WorkaroundTable()) {
    if (row.is_needed != nullptr && row.is_needed(device)) names.emplace_back(row.pass.name);
  }
  return names;
}

}  // namespace umber
