// ShaderIO wraps the entry point in a function whose signature HLSL can give semantics: a parameter
// for each input, and a struct of outputs. Locations come first, in order, so that a vertex
// shader's outputs lie where a fragment shader reads them. The wrapper also works out the built-ins
// that Direct3D lacks or defines differently.
//
//   fn @main(%in: $In) -> vec4<f32>   =>   fn @main(%uv, %position) -> $Outputs
//                                            %in = Construct %position with 1 / w, %uv
//                                            %color = Call @main.1, %in
//                                            Return (Construct %color)
//
// The entry point's lists of inputs and outputs then describe the wrapper. BuiltinInputs finds
// among them the built-ins that later passes ask for.
#ifndef UMBER_HLSL_WRITER_RAISE_SHADER_IO_H_
#define UMBER_HLSL_WRITER_RAISE_SHADER_IO_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

// A uniform buffer in the `b` register with this number, in the space of root constants.
core::GlobalId AddRootConstants(core::PassContext& context, std::string_view name,
                                core::TypeId type, uint32_t number);

void WrapEntryPoint(core::PassContext& context);
core::Replacement FindBuiltinInput(core::Rewriter& b, const core::Instruction& instruction);

inline constexpr core::Pass kShaderIo = {
    .name = "HlslShaderIO",
    .forbids = {core::Op::kOverrideValue},
    .adds = {core::Op::kAtomicLoad, core::Op::kAtomicStore, core::Op::kAtomicAdd},
    .run = WrapEntryPoint,
};

inline constexpr core::Pass kBuiltinInputs = {
    .name = "HlslBuiltinInputs",
    .triggers = {core::Op::kBuiltinInput},
    .removes = {core::Op::kBuiltinInput},
    .rule = FindBuiltinInput,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_SHADER_IO_H_
