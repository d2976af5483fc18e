#include "hlsl/writer/direct3d11.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/ir/slots.h"
#include "core/transform/map_bindings.h"
#include "core/transform/select_entry_point.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/register_class.h"

namespace umber::hlsl::writer {
namespace {

class FreeRegisters {
 public:
  void Reserve(char register_class, std::optional<ResourceSlot> slot) {
    if (slot) taken_.insert({register_class, slot->binding});
  }
  void SkipBelow(char register_class, uint32_t number) {
    next_[register_class] = std::max(next_[register_class], number);
  }

  ResourceSlot Take(char register_class) {
    uint32_t& next = next_[register_class];
    while (taken_.contains({register_class, next})) ++next;
    return {0, next++};
  }

 private:
  absl::flat_hash_set<std::pair<char, uint32_t>> taken_;
  absl::flat_hash_map<char, uint32_t> next_;
};

}  // namespace

std::optional<GenerateOptions> WithDirect3d11Registers(const core::Module& frozen,
                                                       const GenerateOptions& options) {
  if (!IsForDirect3d11(options)) return std::nullopt;
  const core::EntryPoint* entry = ChosenEntryPoint(frozen, options);
  if (entry == nullptr || !frozen.follows_webgpu_rules) return std::nullopt;

  FreeRegisters free;
  if (options.constants) free.Reserve('b', options.constants->slot);
  // A pixel shader's render targets and its unordered-access views share their numbers.
  for (const core::StageValue& output : entry->outputs) {
    const core::IoAttributes& io = output.attributes;
    if (entry->stage == core::Stage::kFragment && io.location)
      free.SkipBelow('u', *io.location + io.blend_source.value_or(0) + 1);
  }
  const core::BindingMap map(options);
  std::vector<const core::Global*> resources;
  for (const core::GlobalId id : entry->globals) {
    const core::Global& global = frozen.globals[id];
    if (!global.binding) continue;
    resources.push_back(&global);
    if (const BindingMapping* given = map.Find(*global.binding)) {
      free.Reserve(RegisterClassOf(frozen.types, global), given->to);
      free.Reserve('t', given->second_plane);
      free.Reserve('b', given->parameters);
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
                                          free.Take(RegisterClassOf(frozen.types, *global))});
    if (!frozen.types[Pointee(global->type)].external_texture()) continue;
    if (!row.second_plane) row.second_plane = free.Take('t');
    if (!row.parameters) row.parameters = free.Take('b');
  }
  return completed;
}

}  // namespace umber::hlsl::writer
