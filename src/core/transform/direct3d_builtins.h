// Gives Direct3D's meaning to each built-in variable that asks for it.
//
//   Load @vertex_index      =>   that, less the draw's base vertex; an instance's index likewise
//   Load @position          =>   that, with 1 / w
//   Store @position, %p     =>   the same, with -y
#ifndef UMBER_CORE_TRANSFORM_DIRECT3D_BUILTINS_H_
#define UMBER_CORE_TRANSFORM_DIRECT3D_BUILTINS_H_

#include "core/pass/pipeline.h"
#include "core/transform/pass_tools.h"

namespace umber::core {

void ConvertDirect3dBuiltins(PassContext& context);

inline constexpr Pass kDirect3dBuiltins = {
    .name = "Direct3dBuiltins",
    .adds = {Op::kBuiltinInput},
    .run = ConvertDirect3dBuiltins,
    .is_needed =
        [](const Module& module) {
          return AnyGlobal(module, [](const Global& global) { return global.io.as_in_direct3d; });
        },
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_DIRECT3D_BUILTINS_H_
