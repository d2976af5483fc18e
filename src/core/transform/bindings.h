// The passes that give resources their final groups and bindings.
#ifndef UMBER_CORE_TRANSFORM_BINDINGS_H_
#define UMBER_CORE_TRANSFORM_BINDINGS_H_

#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "core/pass/pipeline.h"

namespace umber::core {

// GenerateOptions::bindings, by the source's group and binding.
class BindingMap {
 public:
  explicit BindingMap(const GenerateOptions& options);

  // Null if the options do not list it.
  const BindingMapping* Find(BindingPoint source) const;

 private:
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, const BindingMapping*> by_source_;
};

// Moves WGSL's resources to the slots that the options give them. It follows ExternalTextures,
// which gives each external texture its other two.
//
//   global @table group 0 binding 3   =>   global @table group 2 binding 0
void MapBindings(PassContext& context);

inline constexpr Pass kMapBindings = {.name = "MapBindings", .run = MapBindings};

// Direct3D lets a source leave a register open, and keeps a buffer's counter in its view. Vulkan
// needs a binding for both, so each gets the lowest that is free in its set.
void AssignBindings(PassContext& context);

inline constexpr Pass kAssignBindings = {.name = "AssignBindings", .run = AssignBindings};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_BINDINGS_H_
