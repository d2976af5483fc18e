#include "hlsl/writer/raise/root_constants.h"

#include <utility>

#include "core/transform/embedder_constants.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

void AddDefaultBlocks(core::PassContext& context) {
  constexpr uint32_t kLastDirect3d11Register = 13;
  const HlslOptions& options = context.options.hlsl;
  const auto default_slot = [&](uint32_t place) -> ResourceSlot {
    if (IsForDirect3d11(context.options)) return {0, kLastDirect3d11Register - place};
    return {options.root_constant_space, place};
  };
  if (HasMainBlock(context) || FindImmediateData(context)) {
    std::optional<ResourceSlot>& slot = MainBlock(context).layout.slot;
    if (!slot) slot = default_slot(0);
  }

  const core::Stage stage = context.module.entry_points.front().stage;
  const ResourceSlot draw = default_slot(1);
  if (stage == core::Stage::kCompute) {
    context.constant_blocks.push_back({"root_constants", {.slot = draw, .workgroup_count = 0}});
  } else if (options.offset_draw_indices) {
    context.constant_blocks.push_back(
        {"root_constants", {.slot = draw, .first_vertex = 0, .first_instance = 4}});
  }

  if (options.sized_buffers.empty()) return;
  EmbedderConstants sizes = {.slot = default_slot(2)};
  for (const ResourceSlot buffer : options.sized_buffers) {
    sizes.buffer_sizes.push_back({buffer, static_cast<uint32_t>(4 * sizes.buffer_sizes.size())});
  }
  context.constant_blocks.push_back({"buffer_sizes", std::move(sizes)});
}

}  // namespace umber::hlsl::writer
