// Every workaround for a driver. The options, the command and the docs all come from this table.
#ifndef UMBER_CORE_WORKAROUNDS_TABLE_H_
#define UMBER_CORE_WORKAROUNDS_TABLE_H_

#include <span>
#include <string_view>

#include "core/pass/pipeline.h"
#include "umber/workarounds.h"

namespace umber::core {

struct WorkaroundRow {
  Pass pass;  // Its name is the workaround's.
  std::string_view effect;
  std::string_view drivers;
  bool (*is_needed)(const VulkanDevice&) =
      nullptr;            // Null if no Vulkan driver is known to need it.
  bool is_early = false;  // It changes control flow, which cannot be done after the optimizer.
};

// This one has no work of its own. It changes what the SPIR-V writer's CenterPosition does.
inline constexpr std::string_view kCenterOnlyXy = "center-only-xy";

// In the order in which they run.
std::span<const WorkaroundRow> WorkaroundTable();

}  // namespace umber::core

#endif  // UMBER_CORE_WORKAROUNDS_TABLE_H_
