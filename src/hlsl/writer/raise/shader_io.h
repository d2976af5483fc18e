// HlslShaderIO is IoToParameters with Direct3D's policy. Locations come first, in order, so that a
// vertex shader's outputs lie where a fragment shader reads them. The wrapper works out the
// built-ins that Direct3D lacks or defines differently.
//
// HlslBuiltinInputs finds among the parameters the built-ins that later passes ask for.
#ifndef UMBER_HLSL_WRITER_RAISE_SHADER_IO_H_
#define UMBER_HLSL_WRITER_RAISE_SHADER_IO_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

void WrapEntryPoint(core::PassContext& context);
core::Replacement FindBuiltinInput(core::Rewriter& b, const core::Instruction& instruction);

inline constexpr core::Pass kShaderIo = {
    .name = "HlslShaderIO",
    .forbids = {core::Op::kOverrideValue},
    .removes = {core::Op::kBeginInterlock, core::Op::kEndInterlock},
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
