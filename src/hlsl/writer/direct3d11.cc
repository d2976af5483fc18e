#include "hlsl/writer/direct3d11.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/ir/slots.h"
#include "core/transform/free_numbers.h"
#include "core/transform/map_bindings.h"
#include "core/transform/select_entry_point.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/register_class.h"

namespace umber::hlsl::writer {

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
  for (const core::GlobalId id : entry->globals) {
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

}  // namespace umber::hlsl::writer
