// Turns the variables of an entry point in IoForm::kGlobals into WGSL's parameters and result, at
// the locations that Vulkan gives them. A matrix or an array takes a parameter for each location.
//
//   fn @main()                         fn @main(%uv) -> vec4<f32>
//     %c = Call @f, (Load @uv)    =>     Return (Call @f, %uv)
//     Store @color, %c
//
// A built-in value that other functions ask for reaches them through a private variable.
#ifndef UMBER_WGSL_WRITER_RAISE_SHADER_IO_H_
#define UMBER_WGSL_WRITER_RAISE_SHADER_IO_H_

#include "core/pass/pipeline.h"

namespace umber::wgsl::writer {

void PassStageValues(core::PassContext& context);

inline constexpr core::Pass kShaderIo = {
    .name = "ShaderIO",
    .removes = {core::Op::kBuiltinInput},
    .run = PassStageValues,
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_SHADER_IO_H_
