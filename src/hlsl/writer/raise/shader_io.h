// The passes that give an entry point Direct3D's signature, and read its inputs.
#ifndef UMBER_HLSL_WRITER_RAISE_SHADER_IO_H_
#define UMBER_HLSL_WRITER_RAISE_SHADER_IO_H_

#include <span>

#include "core/pass/pipeline.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

// Gives the entry point a parameter for each input, and a struct with a member for each output. Its
// lists of inputs and outputs then describe that signature.
//
// A function in IoForm::kParameters is wrapped. Locations come first, in order, so that a vertex
// shader's outputs lie where a fragment shader reads them. The wrapper works out the built-ins that
// Direct3D lacks or defines differently.
//
//   fn @main(%in: $In) -> vec4<f32>   =>   fn @main(%uv, %position) -> $Outputs
//                                            %color = Call @main.1, (Construct %position, %uv)
//                                            Return (Construct %color)
void IoToParameters(core::PassContext& context);

// What that does for a function in IoForm::kGlobals. It gets the signature that its source
// declared.
//
//   fn @main()                        =>   fn @main(%uv) -> $Outputs
//     %color = Call @main.1, (Load @uv)      %color = Call @main.1, %uv
//     Store @color, %color                   Return (Construct %color)
void ReplaceStageVariables(core::PassContext& context);

// These two build either signature, and make the list describe it. The second gives its result.
void AddParameters(Builder& b, std::span<core::StageValue> inputs);
TypeId ReturnOutputs(Builder& b, std::span<core::StageValue> outputs,
                     std::span<const Value> values);

inline constexpr core::Pass kShaderIo = {
    .name = "HlslShaderIO",
    .forbids = {Op::kOverrideValue},
    .removes = {Op::kBeginInterlock, Op::kEndInterlock},
    .adds = {Op::kAtomicLoad, Op::kAtomicStore, Op::kAtomicAdd},
    .run = IoToParameters,
};

// Finds among the parameters the built-ins that later passes ask for.
Replacement FindBuiltinInput(Rewriter& b, const Instruction& instruction);

inline constexpr core::Pass kBuiltinInputs = {
    .name = "HlslBuiltinInputs",
    .triggers = {Op::kBuiltinInput},
    .removes = {Op::kBuiltinInput},
    .rule = FindBuiltinInput,
};

// Decodes the vertex format `snorm10-10-10-2`, which Direct3D lacks. Such an input is fetched as
// four unsigned fields, whose signs the shader extends.
//
//   %n: vec3<f32> = Param   =>   %bits: vec4<u32> = Param
//                                %signed = Shr (Bitcast (Shl %bits, (22, 22, 22, 30))), (the same)
//                                %n = (Max (Convert %signed) / (511, 511, 511, 1), -1).xyz
void DecodeSnorm10Inputs(core::PassContext& context);

inline constexpr core::Pass kSnorm10Inputs = {
    .name = "Snorm10Inputs",
    .run = DecodeSnorm10Inputs,
    .is_enabled =
        [](const core::PassContext& context) {
          return !context.options.hlsl.snorm10_locations.empty();
        },
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_SHADER_IO_H_
