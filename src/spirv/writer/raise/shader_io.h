// The passes that give a stage's inputs and outputs the form and the meaning that Vulkan has.
#ifndef UMBER_SPIRV_WRITER_RAISE_SHADER_IO_H_
#define UMBER_SPIRV_WRITER_RAISE_SHADER_IO_H_

#include "core/pass/pipeline.h"
#include "spirv/writer/common_names.h"

namespace umber::spirv::writer {

// ShaderIO is IoToGlobals with Vulkan's policy. BuiltinInputs reads the same variables for the
// built-ins that intrinsics and later passes ask for.
void WrapEntryPoint(core::PassContext& context);
Replacement LoadBuiltinInput(Rewriter& b, const Instruction& instruction);

inline constexpr core::Pass kShaderIo = {
    .name = "ShaderIO",
    .forbids = {Op::kOverrideValue},
    .run = WrapEntryPoint,
};

inline constexpr core::Pass kBuiltinInputs = {
    .name = "BuiltinInputs",
    .triggers = {Op::kBuiltinInput},
    .removes = {Op::kBuiltinInput},
    .rule = LoadBuiltinInput,
};

// When a fragment shader runs for each sample, Vulkan gives it the sample's position. An input that
// asks for the pixel's centre is moved there.
//
//                                %sample = Load @position
//   %p = Load @position   =>     %step = (Floor %sample.xy + 0.5) - %sample.xy
//                                %p = the centre, and %sample.zw + derivatives * %step
void CenterPosition(core::PassContext& context);
bool ReadsCenterAtSampleRate(const core::Module& module);

// The input is loaded where the entry point starts, so every invocation takes the derivatives.
inline constexpr core::Pass kCenterPosition = {
    .name = "CenterPosition",
    .run = CenterPosition,
    .is_needed = ReadsCenterAtSampleRate,
};

// Clamps the depth that a fragment shader writes to the viewport's range, as WebGPU requires
// and Vulkan does not. The range is two floats among the embedder's constants.
//
//   Store @depth, %z   =>   %low = Bitcast (Load (Access @constants, 2u))
//                           %high = Bitcast (Load (Access @constants, 3u))
//                           Store @depth, (Clamp %z, %low, %high)
void ClampStoredDepth(core::PassContext& context);

inline constexpr core::Pass kClampDepth = {
    .name = "ClampDepth",
    .forbids = {Op::kOverrideValue},
    .run = ClampStoredDepth,
    .is_enabled =
        [](const core::PassContext& context) {
          return context.options.constants || context.options.spirv.depth_range_offset;
        },
};

// Finds the input that each Attribute operation's operand is a copy of, since SPIR-V needs the
// variable itself. A function that is given inputs for this gets a copy for each call.
//
//   %c = Load @color                          (in the callee)
//   Call @shade, %c                     =>    %c = Load @color
//     %x = AttributeAtCentroid %param         %x = AttributeAtCentroid %c
//
// An input that AttributeAtVertex reads becomes an array of three, whose first is its plain value.
void TraceAttributes(core::PassContext& context);

inline constexpr core::Pass kTraceAttributes = {
    .name = "TraceAttributes",
    .triggers = core::Features::With(core::ops::kAttribute),
    .removes = {Op::kAttributeAtVertex},
    .run = TraceAttributes,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_SHADER_IO_H_
