#include "hlsl/writer/raise/root_constants.h"

#include <utility>

#include "core/transform/embedder_constants.h"

namespace umber::hlsl::writer {

void AddDefaultBlocks(core::PassContext& context) {
  constexpr uint32_t kImmediateRegister = 0;
  constexpr uint32_t kDrawRegister = 1;
  constexpr uint32_t kSizesRegister = 2;
  const HlslOptions& options = context.options.hlsl;
  const uint32_t space = options.root_constant_space;
  if (HasMainBlock(context) || FindImmediateData(context)) {
    std::optional<ResourceSlot>& slot = MainBlock(context).layout.slot;
    if (!slot) slot = {space, kImmediateRegister};
  }

  const core::Stage stage = context.module.entry_points.front().stage;
  const ResourceSlot draw = {space, kDrawRegister};
  if (stage == core::Stage::kCompute) {
    context.constant_blocks.push_back({"root_constants", {.slot = draw, .workgroup_count = 0}});
  } else if (options.offset_draw_indices) {
    context.constant_blocks.push_back(
        {"root_constants", {.slot = draw, .first_vertex = 0, .first_instance = 4}});
  }

  if (options.sized_buffers.empty()) return;
  EmbedderConstants sizes = {.slot = {{space, kSizesRegister}}};
  for (const ResourceSlot buffer : options.sized_buffers) {
    sizes.buffer_sizes.push_back({buffer, static_cast<uint32_t>(4 * sizes.buffer_sizes.size())});
  }
  context.constant_blocks.push_back({"buffer_sizes", std::move(sizes)});
}

}  // namespace umber::hlsl::writer
