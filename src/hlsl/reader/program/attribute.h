// Attributes, and the annotations that follow a colon. The checker gives each the arguments that
// its row asks for, and lowering decides what it means.
#ifndef UMBER_HLSL_READER_PROGRAM_ATTRIBUTE_H_
#define UMBER_HLSL_READER_PROGRAM_ATTRIBUTE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "hlsl/reader/reporter.h"

// X(enumerator, name in lower case, arguments, Sites). check/check_attribute.cc defines the forms
// of arguments.
// clang-format off
#define UMBER_HLSL_ATTRIBUTES(X)                                                                   \
  X(Unroll, "unroll", Optional(kScalar), kOnLoop)                                                  \
  X(Loop, "loop", kNoArguments, kOnLoop)                                                           \
  X(FastOpt, "fastopt", kNoArguments, kOnLoop)                                                     \
  X(AllowUavCondition, "allow_uav_condition", kNoArguments, kOnLoop)                               \
  X(Branch, "branch", kNoArguments, kOnIf | kOnSwitch)                                             \
  X(Flatten, "flatten", kNoArguments, kOnIf | kOnSwitch)                                           \
  X(ForceCase, "forcecase", kNoArguments, kOnSwitch)                                               \
  X(Call, "call", kNoArguments, kOnSwitch)                                                         \
  X(NumThreads, "numthreads", Exactly(3, kScalar), kOnCallable)                                    \
  X(WaveSize, "wavesize", IntegerThen(kInteger, 2), kOnCallable)                                   \
  X(EarlyDepthStencil, "earlydepthstencil", kNoArguments, kOnCallable)                             \
  X(Shader, "shader", Exactly(1, kString), kOnCallable)                                            \
  X(RootSignature, "rootsignature", Exactly(1, kString), kOnCallable)                              \
  X(NoInline, "noinline", kNoArguments, kOnCallable)                                               \
  X(NoDiscard, "nodiscard", Optional(kString), kOnCallable | kOnType)                              \
  X(MaybeUnused, "maybe_unused", kNoArguments, kOnDeclaration)                                     \
  X(WaveOpsIncludeHelperLanes, "waveopsincludehelperlanes", kNoArguments, kOnCallable)             \
  X(Domain, "domain", Exactly(1, kString), kOnCallable)                                            \
  X(Partitioning, "partitioning", Exactly(1, kString), kOnCallable)                                \
  X(OutputTopology, "outputtopology", Exactly(1, kString), kOnCallable)                            \
  X(OutputControlPoints, "outputcontrolpoints", Exactly(1, kInteger), kOnCallable)                 \
  X(PatchConstantFunc, "patchconstantfunc", Exactly(1, kString), kOnCallable)                      \
  X(MaxTessFactor, "maxtessfactor", Exactly(1, kScalar), kOnCallable)                              \
  X(MaxVertexCount, "maxvertexcount", Exactly(1, kInteger), kOnCallable)                           \
  X(Instance, "instance", Exactly(1, kInteger), kOnCallable)                                       \
  X(RayPayload, "raypayload", kNoArguments, kOnType)                                               \
  X(Binding, "vk::binding", IntegerThen(kInteger, 1), kOnVariable)                                 \
  X(CounterBinding, "vk::counter_binding", Exactly(1, kInteger), kOnVariable)                      \
  X(Location, "vk::location", Exactly(1, kInteger), kOnStageValue | kOnVariable)                   \
  X(Index, "vk::index", Exactly(1, kInteger), kOnStageValue)                                       \
  X(Builtin, "vk::builtin", Exactly(1, kString), kOnStageValue)                                    \
  X(Offset, "vk::offset", Exactly(1, kInteger), kOnField)                                          \
  X(PushConstant, "vk::push_constant", kNoArguments, kOnVariable)                                  \
  X(ConstantId, "vk::constant_id", Exactly(1, kInteger), kOnVariable)                              \
  X(ImageFormat, "vk::image_format", Exactly(1, kString), kOnVariable | kOnField)                  \
  X(CombinedImageSampler, "vk::combinedimagesampler", kNoArguments, kOnVariable)                   \
  X(InputAttachmentIndex, "vk::input_attachment_index", Exactly(1, kInteger), kOnVariable)         \
  X(ShaderRecordNv, "vk::shader_record_nv", kNoArguments, kOnVariable)                             \
  X(ShaderRecordExt, "vk::shader_record_ext", kNoArguments, kOnVariable)                           \
  X(AliasedPointer, "vk::aliased_pointer", kNoArguments, kOnVariable | kOnParameter | kOnField)    \
  X(PostDepthCoverage, "vk::post_depth_coverage", kNoArguments, kOnCallable)                       \
  X(EarlyAndLateTests, "vk::early_and_late_tests", kNoArguments, kOnCallable)                      \
  X(DepthUnchanged, "vk::depth_unchanged", kNoArguments, kOnCallable)                              \
  X(StencilUnchangedFront, "vk::stencil_ref_unchanged_front", kNoArguments, kOnCallable)           \
  X(StencilGreaterFront, "vk::stencil_ref_greater_equal_front", kNoArguments, kOnCallable)         \
  X(StencilLessFront, "vk::stencil_ref_less_equal_front", kNoArguments, kOnCallable)               \
  X(StencilUnchangedBack, "vk::stencil_ref_unchanged_back", kNoArguments, kOnCallable)             \
  X(StencilGreaterBack, "vk::stencil_ref_greater_equal_back", kNoArguments, kOnCallable)           \
  X(StencilLessBack, "vk::stencil_ref_less_equal_back", kNoArguments, kOnCallable)                 \
  X(SpvExecutionMode, "vk::spvexecutionmode", Exactly(1, kInteger), kOnCallable)                   \
  X(ExtInstruction, "vk::ext_instruction", IntegerThen(kString, 1), kOnCallable)                   \
  X(ExtTypeDef, "vk::ext_type_def", Exactly(2, kInteger), kOnCallable)                             \
  X(ExtCapability, "vk::ext_capability", Exactly(1, kInteger), kOnDeclaration)                     \
  X(ExtExtension, "vk::ext_extension", Exactly(1, kString), kOnDeclaration)                        \
  X(ExtDecorate, "vk::ext_decorate", IntegerThen(kInteger, kAnyNumber), kOnDeclaration)            \
  X(ExtDecorateId, "vk::ext_decorate_id", IntegerThen(kScalar, kAnyNumber), kOnDeclaration)        \
  X(ExtDecorateString, "vk::ext_decorate_string", IntegerThen(kString, kAnyNumber),                \
    kOnDeclaration)                                                                                \
  X(ExtStorageClass, "vk::ext_storage_class", Exactly(1, kInteger), kOnVariable | kOnParameter)    \
  X(ExtBuiltinInput, "vk::ext_builtin_input", Exactly(1, kInteger), kOnVariable)                   \
  X(ExtBuiltinOutput, "vk::ext_builtin_output", Exactly(1, kInteger), kOnVariable)                 \
  X(ExtReference, "vk::ext_reference", kNoArguments, kOnParameter)                                 \
  X(ExtLiteral, "vk::ext_literal", kNoArguments, kOnParameter)
// clang-format on

namespace umber::hlsl::reader {

enum class AttributeKind : uint8_t {
#define UMBER_ROW(enumerator, name, arguments, sites) k##enumerator,
  UMBER_HLSL_ATTRIBUTES(UMBER_ROW)
#undef UMBER_ROW

      kSemantic,  // (its text, with any index)
  // (class as a lower-case letter, number, space). What is left out is -1. A variable keeps only
  // those for the profile's stage, or else those for no stage.
  kRegister,
  kPackOffset,  // (bytes)
};

enum class ArgumentKind : uint8_t {
  kInteger,  // A constant.
  kString,
  kScalar,  // Any expression.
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

  // The low 32 bits of an integer argument.
  uint32_t Word(size_t position) const { return static_cast<uint32_t>(arguments[position].number); }
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_ATTRIBUTE_H_
