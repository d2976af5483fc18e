#include "hlsl/writer/registers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/ir/module.h"
#include "core/ir/slots.h"
#include "core/transform/bindings.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/free_numbers.h"
#include "core/transform/pass_tools.h"
#include "core/transform/select_entry_point.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

char RegisterClassOf(const core::Types& types, const core::Global& resource) {
  const TypeId contents = ContentsOf(types, resource);
  if (SpaceOf(contents) == Space::kStorage) return CanWrite(AccessOf(contents)) ? 'u' : 't';
  if (SpaceOf(contents) != Space::kHandle) return 'b';
  const core::Type handle = types[types.Innermost(Pointee(contents))];
  if (handle.kind == TypeKind::kTexture) return CanWrite(handle.texture().access) ? 'u' : 't';
  const bool is_sampler =
      handle.kind == TypeKind::kSampler || handle.kind == TypeKind::kComparisonSampler;
  return is_sampler ? 's' : 't';
}

std::optional<GenerateOptions> WithDirect3d11Registers(const core::Module& frozen,
                                                       const GenerateOptions& options) {
  if (!IsForDirect3d11(options)) return std::nullopt;
  const core::EntryPoint* entry = ChosenEntryPoint(frozen, options);
  if (entry == nullptr || !frozen.follows_webgpu_rules) return std::nullopt;

  core::FreeNumbers free;  // Each class of registers is a set.
  const auto reserve = [&](char register_class, std::optional<ResourceSlot> slot) {
    if (slot) free.Reserve(register_class, slot->binding);
  };
  const auto take = [&](char register_class) { return ResourceSlot{0, free.Take(register_class)}; };
  if (options.constants) reserve('b', options.constants->slot);
  // A pixel shader's render targets and its unordered-access views share their numbers.
  for (const core::StageValue& output : entry->outputs) {
    const core::IoAttributes& io = output.attributes;
    if (entry->stage == core::Stage::kFragment && io.location)
      free.ReserveBelow('u', *io.location + io.blend_source.value_or(0) + 1);
  }
  const core::BindingMap map(options);
  std::vector<const core::Global*> resources;
  for (const GlobalId id : entry->globals) {
    const core::Global& global = frozen.globals[id];
    if (!global.binding) continue;
    resources.push_back(&global);
    if (const BindingMapping* given = map.Find(*global.binding)) {
      reserve(RegisterClassOf(frozen.types, global), given->to);
      reserve('t', given->second_plane);
      reserve('b', given->parameters);
    }
  }
  std::ranges::sort(resources, {}, [](const core::Global* global) {
    return std::pair(global->binding->group, global->binding->binding);
  });

  GenerateOptions completed = options;
  for (const core::Global* global : resources) {
    const BindingMapping* given = map.Find(*global->binding);
    BindingMapping& row = completed.bindings.emplace_back(
        given != nullptr ? *given
                         : BindingMapping{SlotOf(*global->binding),
                                          take(RegisterClassOf(frozen.types, *global))});
    if (!frozen.types[Pointee(global->type)].external_texture()) continue;
    if (!row.second_plane) row.second_plane = take('t');
    if (!row.parameters) row.parameters = take('b');
  }
  return completed;
}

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
