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

namespace umber::msl::writer {

void WrapEntryPoint(core::PassContext& context);
core::Replacement LoadBuiltinInput(core::Rewriter& b, const core::Instruction& instruction);

inline constexpr core::Pass kShaderIo = {
    .name = "MslShaderIO",
    .forbids = {core::Op::kOverrideValue},
    .removes = {core::Op::kBeginInterlock, core::Op::kEndInterlock},
    .adds = {core::Op::kBuiltinInput, core::Op::kAccessGuarded, core::Op::kUnpack2x16Float},
    .run = WrapEntryPoint,
};

inline constexpr core::Pass kBuiltinInputs = {
    .name = "MslBuiltinInputs",
    .triggers = {core::Op::kBuiltinInput},
    .removes = {core::Op::kBuiltinInput},
    .rule = LoadBuiltinInput,
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_SHADER_IO_H_
