// The passes that turn core IR into what the HLSL printer accepts.
#ifndef UMBER_HLSL_WRITER_RAISE_RAISE_H_
#define UMBER_HLSL_WRITER_RAISE_RAISE_H_

#include "core/optimize/optimize.h"
#include "core/pass/pipeline.h"
#include "core/transform/bindings.h"
#include "core/transform/bound_loops.h"
#include "core/transform/decompose_access.h"
#include "core/transform/demote_to_helper.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/external_textures.h"
#include "core/transform/flatten_short_circuits.h"
#include "core/transform/guard_arithmetic.h"
#include "core/transform/legalize/legalize.h"
#include "core/transform/math_polyfills.h"
#include "core/transform/polyfills.h"
#include "core/transform/robustness.h"
#include "core/transform/select_entry_point.h"
#include "core/transform/split_long_vectors.h"
#include "core/transform/stage_rules.h"
#include "core/transform/substitute_overrides.h"
#include "core/transform/zero_workgroup_memory.h"
#include "core/workarounds/workarounds.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/builtin_polyfills.h"
#include "hlsl/writer/raise/fxc.h"
#include "hlsl/writer/raise/memory.h"
#include "hlsl/writer/raise/shader_io.h"
#include "hlsl/writer/spellings.h"

namespace umber::hlsl::writer {

// Shader model 6.9 has vectors of more than four components. For any earlier target they are split.
inline constexpr core::Pass kLongVectors = {
    .name = core::kSplitLongVectors.name,
    .triggers = core::kSplitLongVectors.triggers,
    .adds = core::kSplitLongVectors.adds,
    .run = core::SplitLongVectors,
    .is_enabled =
        [](const core::PassContext& context) {
          return !HasShaderModel(context.options, HlslShaderModel::k6_9);
        },
};

inline constexpr core::Features kPolyfilledInCore =
    core::kPolyfillable - kPackedIntrinsics.triggers -
    core::Features{Op::kMatrixAdd,  Op::kMatrixSub,   Op::kMatrixConvert,
                   Op::kSmoothstep, Op::kCopyLogical, Op::kTextureSamplePosition};
inline constexpr core::Pass kCorePolyfills = core::Polyfills(kPolyfilledInCore);
// HLSL's `%` is defined only where both sides have one sign, and on floats it is less exact. Its
// `abs` need not wrap, and its `frexp` loses the sign. It lacks the rest.
inline constexpr core::Pass kMathPolyfills = core::MathPolyfills(core::kPolyfillableMath);

inline constexpr const core::Pass* kPasses[] = {
    &core::kSelectEntryPoint,
    &core::kSubstituteOverrides,
    &core::kLegalize,
    &core::kStageRules,
    &kLongVectors,
    &core::kExternalTextures,
    &core::kMapBindings,
    &kShaderIo,
    &kSnorm10Inputs,
    &core::kZeroWorkgroupMemory,  // After ShaderIO, it rebuilds only the small wrapper.
    &core::kDemoteToHelper,
    &core::kEarlyWorkarounds,
    &core::kOptimize,
    &core::kLateStageRules,

    // These rules share one sweep.
    &core::kRobustness,
    &core::kBoundLoops,
    &kBuiltinInputs,
    &core::kGuardArithmetic,
    &kCorePolyfills,
    &kPackedIntrinsics,

    &core::kDirectVariableAccess,
    &core::kUnaliasArguments,
    &core::kBufferViews,
    &core::kBufferSizes,
    &core::kImmediateData,
    &core::kLateWorkarounds,

    // So do these. It is the same sweep, unless the passes above have work.
    &kResourceMethods,
    &kDecomposeStorageAccess,
    &kDecomposeUniformAccess,
    &kWorkgroupAtomics,
    &kMathPolyfills,
    &kBuiltinPolyfills,
    &kFxcTrunc,
    &kTextureQueries,
    &core::kFlattenShortCircuits,

    &kFxcTables,
    &kFxcLoops,
    &kFxcStores,
    &kFxcSwitches,
};

inline constexpr core::Features kHarmlessTraits =
    core::Features::Traits() - core::Features{core::Trait::kStorageStore,
                                              core::Trait::kSharedPointerParameter,
                                              core::Trait::kPartArgument};

inline constexpr core::Pipeline kRaisePipeline = {
    .passes = kPasses,
    // A BufferCounter stays behind with no use, and so is never printed.
    .accepts = kPrintedOpcodes | core::Features{Op::kBufferCounter} | kHarmlessTraits,
    .refuses =
        core::Features::With(core::ops::kStage | core::ops::kRayStage | core::ops::kForeign) |
        core::Features{Op::kDereference, Op::kConvertAddress, Op::kSpecConstant},
};
static_assert(kRaisePipeline.IsWellOrdered());

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_RAISE_H_
