// The passes that choose the entry points, and give them WGSL's signatures.
#ifndef UMBER_WGSL_WRITER_RAISE_SHADER_IO_H_
#define UMBER_WGSL_WRITER_RAISE_SHADER_IO_H_

#include "core/pass/pipeline.h"
#include "wgsl/writer/dialect.h"

namespace umber::wgsl::writer {

// Turns the variables of an entry point in IoForm::kGlobals into WGSL's parameters and result, at
// the locations that Vulkan gives them. A matrix or an array takes a parameter for each location.
//
//   fn @main()                         fn @main(%uv) -> vec4<f32>
//     %c = Call @f, (Load @uv)    =>     Return (Call @f, %uv)
//     Store @color, %c
//
// A built-in value that other functions ask for reaches them through a private variable.
void PassStageValues(core::PassContext& context);

inline constexpr core::Pass kShaderIo = {
    .name = "ShaderIO",
    .removes = {Op::kBuiltinInput},
    .run = PassStageValues,
};

// Keeps the entry points that the options ask for, and refuses those that WGSL has no stage for.
void ChooseEntryPoints(core::PassContext& context);

inline constexpr core::Pass kEntryPoints = {.name = "EntryPoints", .run = ChooseEntryPoints};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_SHADER_IO_H_
