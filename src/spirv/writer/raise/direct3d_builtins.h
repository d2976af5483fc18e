// Gives Direct3D's meaning to each built-in variable that asks for it.
//
//   Load @vertex_index      =>   that, less the draw's base vertex; an instance's index likewise
//   Load @position          =>   that, with 1 / w
//   Store @position, %p     =>   the same, with -y
#ifndef UMBER_SPIRV_WRITER_RAISE_DIRECT3D_BUILTINS_H_
#define UMBER_SPIRV_WRITER_RAISE_DIRECT3D_BUILTINS_H_

#include <algorithm>

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void ConvertDirect3dBuiltins(core::PassContext& context);

inline constexpr core::Pass kDirect3dBuiltins = {
    .name = "Direct3dBuiltins",
    .adds = {core::Op::kBuiltinInput},
    .run = ConvertDirect3dBuiltins,
    .is_needed =
        [](const core::Module& module) {
          return std::ranges::any_of(module.live_globals, [&](core::GlobalId id) {
            return module.globals[id].io.as_in_direct3d;
          });
        },
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_DIRECT3D_BUILTINS_H_
