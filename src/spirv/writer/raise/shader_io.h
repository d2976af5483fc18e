// ShaderIO is IoToGlobals with Vulkan's policy. BuiltinInputs reads the same variables for the
// built-ins that intrinsics and later passes ask for.
#ifndef UMBER_SPIRV_WRITER_RAISE_SHADER_IO_H_
#define UMBER_SPIRV_WRITER_RAISE_SHADER_IO_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void WrapEntryPoint(core::PassContext& context);
core::Replacement LoadBuiltinInput(core::Rewriter& b, const core::Instruction& instruction);

inline constexpr core::Pass kShaderIo = {
    .name = "ShaderIO",
    .forbids = {core::Op::kOverrideValue},
    .run = WrapEntryPoint,
};

inline constexpr core::Pass kBuiltinInputs = {
    .name = "BuiltinInputs",
    .triggers = {core::Op::kBuiltinInput},
    .removes = {core::Op::kBuiltinInput},
    .rule = LoadBuiltinInput,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_SHADER_IO_H_
