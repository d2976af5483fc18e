// Vulkan orders one invocation's access against another's only in memory that is coherent.
// Direct3D needs no such mark within a thread group, or on a rasterizer-ordered view, so this pass
// adds it to what a device barrier or the interlock must order.
//
//   global @data: ptr<handle, ...>   =>   global @data: ptr<handle, ...> coherent workgroup
#ifndef UMBER_SPIRV_WRITER_RAISE_MAKE_COHERENT_H_
#define UMBER_SPIRV_WRITER_RAISE_MAKE_COHERENT_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void MakeCoherent(core::PassContext& context);

inline constexpr core::Pass kMakeCoherent = {
    .name = "MakeCoherent",
    .triggers = {core::Op::kBarrier, core::Op::kBeginInterlock},
    .run = MakeCoherent,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_MAKE_COHERENT_H_
