// Has each function load the elements of WGSL's binding arrays itself, since SPIR-V must say where
// a handle is used that its index is not uniform. Legalize does the same for HLSL.
//
//   Call @blur, (Load (Access @maps, %i))   =>   Call @blur.1, %i
#ifndef UMBER_SPIRV_WRITER_RAISE_BINDING_ARRAYS_H_
#define UMBER_SPIRV_WRITER_RAISE_BINDING_ARRAYS_H_

#include <algorithm>

#include "core/pass/pipeline.h"
#include "core/transform/direct_variable_access.h"

namespace umber::spirv::writer {

inline bool HasBindingArrays(const core::Module& module) {
  return !module.resources_are_values &&
         std::ranges::any_of(module.live_globals, [&](core::GlobalId id) {
           const core::TypeId type = module.globals[id].type;
           return SpaceOf(type) == core::Space::kHandle &&
                  module.types[Pointee(type)].kind == core::TypeKind::kArray;
         });
}

inline constexpr core::Pass kBindingArrays = {
    .name = "BindingArrays",
    .run = [](core::PassContext& context) { SpecializeCalls(context, {.handles = true}); },
    .is_needed = HasBindingArrays,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_BINDING_ARRAYS_H_
