// MslShaderIO gives each input and output a global of a type that Metal can pass, which the printer
// makes an argument or a member of a struct. It also adds what the options ask of the outputs.
//
//   %m: mat2x4<f32> = Load @rows   =>   %m = Construct (Load @rows.1), (Load @rows.2)
//   Store @depth, %z               =>   Store @depth, (Clamp %z, %low, %high)
//
// MslBuiltinInputs loads the built-ins that later passes ask for.
#ifndef UMBER_MSL_WRITER_RAISE_SHADER_IO_H_
#define UMBER_MSL_WRITER_RAISE_SHADER_IO_H_

#include "core/pass/pipeline.h"
#include "msl/writer/dialect.h"

namespace umber::msl::writer {

void WrapEntryPoint(core::PassContext& context);
Replacement LoadBuiltinInput(Rewriter& b, const Instruction& instruction);

inline constexpr core::Pass kShaderIo = {
    .name = "MslShaderIO",
    .forbids = {Op::kOverrideValue},
    .removes = {Op::kBeginInterlock, Op::kEndInterlock},
    .adds = {Op::kBuiltinInput, Op::kAccessGuarded, Op::kUnpack2x16Float},
    .run = WrapEntryPoint,
};

inline constexpr core::Pass kBuiltinInputs = {
    .name = "MslBuiltinInputs",
    .triggers = {Op::kBuiltinInput},
    .removes = {Op::kBuiltinInput},
    .rule = LoadBuiltinInput,
};

// Reads a vertex shader's input from its buffer, whose indices are clamped as any others are.
// Metal's own vertex fetch has no bounds, and lacks some of WebGPU's formats and strides. It is an
// error if the options do not describe the input.
//
//   %uv = Load @uv   =>   %first = Mul (BuiltinInput vertex_index), 5u
//                         %u = Bitcast (Load (AccessGuarded @vertices, (Add %first, 3u)))
//                         ... and so on
Value PullAttribute(core::PassContext& context, Builder& b, const core::Global& input);

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_SHADER_IO_H_
