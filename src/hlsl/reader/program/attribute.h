// Attributes, and the annotations that follow a colon. The checker gives each the arguments that
// its row asks for, and lowering decides what it means.
#ifndef UMBER_HLSL_READER_PROGRAM_ATTRIBUTE_H_
#define UMBER_HLSL_READER_PROGRAM_ATTRIBUTE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "hlsl/reader/reporter.h"

// X(enumerator, name in lower case, arguments, what it may be on).
//
// Arguments: `i` a constant integer, `s` a string, `e` any expression. Those after `|` are
// optional, and `*` repeats the last.
// Places: `f` a function, `v` a variable or buffer block, `p` a parameter, `m` a field,
// `t` a struct, `l` a loop, `i` an `if`, `s` a `switch`.
// clang-format off
#define UMBER_HLSL_ATTRIBUTES(X)                                                    \
  X(Unroll, "unroll", "|i", "l")                                                    \
  X(Loop, "loop", "", "l")                                                          \
  X(FastOpt, "fastopt", "", "l")                                                    \
  X(AllowUavCondition, "allow_uav_condition", "", "l")                              \
  X(Branch, "branch", "", "is")                                                     \
  X(Flatten, "flatten", "", "is")                                                   \
  X(ForceCase, "forcecase", "", "s")                                                \
  X(Call, "call", "", "s")                                                          \
  X(NumThreads, "numthreads", "eee", "f")                                           \
  X(WaveSize, "wavesize", "i|ii", "f")                                              \
  X(EarlyDepthStencil, "earlydepthstencil", "", "f")                                \
  X(Shader, "shader", "s", "f")                                                     \
  X(RootSignature, "rootsignature", "s", "f")                                       \
  X(NoInline, "noinline", "", "f")                                                  \
  X(WaveOpsIncludeHelperLanes, "waveopsincludehelperlanes", "", "f")                \
  X(Domain, "domain", "s", "f")                                                     \
  X(Partitioning, "partitioning", "s", "f")                                         \
  X(OutputTopology, "outputtopology", "s", "f")                                     \
  X(OutputControlPoints, "outputcontrolpoints", "i", "f")                           \
  X(PatchConstantFunc, "patchconstantfunc", "s", "f")                               \
  X(MaxTessFactor, "maxtessfactor", "e", "f")                                       \
  X(MaxVertexCount, "maxvertexcount", "i", "f")                                     \
  X(Instance, "instance", "i", "f")                                                 \
  X(RayPayload, "raypayload", "", "t")                                              \
  X(Binding, "vk::binding", "i|i", "v")                                             \
  X(CounterBinding, "vk::counter_binding", "i", "v")                                \
  X(Location, "vk::location", "i", "fpmv")                                          \
  X(Index, "vk::index", "i", "fpm")                                                 \
  X(Builtin, "vk::builtin", "s", "fpm")                                             \
  X(Offset, "vk::offset", "i", "m")                                                 \
  X(PushConstant, "vk::push_constant", "", "v")                                     \
  X(ConstantId, "vk::constant_id", "i", "v")                                        \
  X(ImageFormat, "vk::image_format", "s", "vm")                                     \
  X(CombinedImageSampler, "vk::combinedimagesampler", "", "v")                      \
  X(InputAttachmentIndex, "vk::input_attachment_index", "i", "v")                   \
  X(ShaderRecordNv, "vk::shader_record_nv", "", "v")                                \
  X(ShaderRecordExt, "vk::shader_record_ext", "", "v")                              \
  X(AliasedPointer, "vk::aliased_pointer", "", "vpm")                               \
  X(PostDepthCoverage, "vk::post_depth_coverage", "", "f")                          \
  X(EarlyAndLateTests, "vk::early_and_late_tests", "", "f")                         \
  X(DepthUnchanged, "vk::depth_unchanged", "", "f")                                 \
  X(StencilUnchangedFront, "vk::stencil_ref_unchanged_front", "", "f")              \
  X(StencilGreaterFront, "vk::stencil_ref_greater_equal_front", "", "f")            \
  X(StencilLessFront, "vk::stencil_ref_less_equal_front", "", "f")                  \
  X(StencilUnchangedBack, "vk::stencil_ref_unchanged_back", "", "f")                \
  X(StencilGreaterBack, "vk::stencil_ref_greater_equal_back", "", "f")              \
  X(StencilLessBack, "vk::stencil_ref_less_equal_back", "", "f")                    \
  X(SpvExecutionMode, "vk::spvexecutionmode", "i", "f")                             \
  X(ExtInstruction, "vk::ext_instruction", "i|s", "f")                              \
  X(ExtTypeDef, "vk::ext_type_def", "ii", "f")                                      \
  X(ExtCapability, "vk::ext_capability", "i", "fvpmt")                              \
  X(ExtExtension, "vk::ext_extension", "s", "fvpmt")                                \
  X(ExtDecorate, "vk::ext_decorate", "i|i*", "fvpmt")                               \
  X(ExtDecorateId, "vk::ext_decorate_id", "i|e*", "fvpmt")                          \
  X(ExtDecorateString, "vk::ext_decorate_string", "i|s*", "fvpmt")                  \
  X(ExtStorageClass, "vk::ext_storage_class", "i", "vp")                            \
  X(ExtBuiltinInput, "vk::ext_builtin_input", "i", "v")                             \
  X(ExtBuiltinOutput, "vk::ext_builtin_output", "i", "v")                           \
  X(ExtReference, "vk::ext_reference", "", "p")                                     \
  X(ExtLiteral, "vk::ext_literal", "", "p")
// clang-format on

namespace umber::hlsl::reader {

enum class AttributeKind : uint8_t {
#define UMBER_ROW(enumerator, name, arguments, places) k##enumerator,
  UMBER_HLSL_ATTRIBUTES(UMBER_ROW)
#undef UMBER_ROW

      kSemantic,  // (its text, with any index)
  // (class as a lower-case letter, number, space). What is left out is -1. A variable keeps only
  // those for the profile's stage, or else those for no stage.
  kRegister,
  kPackOffset,  // (bytes)
};

struct Expr;

struct AttributeArgument {
  int64_t number = 0;
  std::string_view text = {};        // Without quotes or escapes.
  const Expr* expression = nullptr;  // Of a scalar type. It need not be constant.
};

struct Attribute {
  AttributeKind kind;
  TokenId token;
  std::span<const AttributeArgument> arguments;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_ATTRIBUTE_H_
