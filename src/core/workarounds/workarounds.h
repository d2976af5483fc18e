// Runs the workarounds that the options name. The early ones go just before the optimizer. The late
// ones follow DirectVariableAccess, where nothing can undo them.
#ifndef UMBER_CORE_WORKAROUNDS_WORKAROUNDS_H_
#define UMBER_CORE_WORKAROUNDS_WORKAROUNDS_H_

#include <span>
#include <string_view>

#include "core/pass/pipeline.h"
#include "core/transform/decompose_access.h"
#include "umber/workarounds.h"

namespace umber::core {

struct WorkaroundRow {
  Pass pass;  // Its name is the workaround's.
  std::string_view effect;
  std::string_view drivers;
  // Null if no Vulkan driver is known to need it.
  bool (*is_needed)(const VulkanDevice&) = nullptr;
  bool is_early = false;  // It changes control flow, which cannot be done after the optimizer.
};

// This one has no work of its own. It changes what the SPIR-V writer's CenterPosition does.
inline constexpr std::string_view kCenterOnlyXy = "center-only-xy";

// Every workaround, in the order in which they run. The options, the command and the docs all come
// from this table.
std::span<const WorkaroundRow> WorkaroundTable();

// Reports a name that is not in the table.
bool CheckWorkaroundNames(const GenerateOptions& options, Diagnostics& diagnostics);

void RunWorkarounds(PassContext& context, bool early);

inline bool HasWorkarounds(const PassContext& context) {
  return !context.options.workarounds.empty();
}

inline constexpr Pass kEarlyWorkarounds = {
    .name = "EarlyWorkarounds",
    .run = [](PassContext& context) { RunWorkarounds(context, /*early=*/true); },
    .is_enabled = HasWorkarounds,
};

inline constexpr Pass kLateWorkarounds = {
    .name = "LateWorkarounds",
    .forbids = kForbiddenWhenDecomposing,
    .adds = {Trait::kPointerParameter, Trait::kCompositeIndex, Op::kTextureDimensions,
             Op::kAtomicExchange},
    .run = [](PassContext& context) { RunWorkarounds(context, /*early=*/false); },
    .is_enabled = HasWorkarounds,
};

}  // namespace umber::core

#endif  // UMBER_CORE_WORKAROUNDS_WORKAROUNDS_H_
