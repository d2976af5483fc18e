// The passes that turn core IR into what the GLSL printer accepts.
#ifndef UMBER_GLSL_WRITER_RAISE_RAISE_H_
#define UMBER_GLSL_WRITER_RAISE_RAISE_H_

#include "core/optimize/optimize.h"
#include "core/pass/pipeline.h"
#include "core/transform/bindings.h"
#include "core/transform/bound_loops.h"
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
#include "core/transform/switches.h"
#include "core/transform/zero_workgroup_memory.h"
#include "glsl/writer/raise/buffer_layouts.h"
#include "glsl/writer/raise/builtin_polyfills.h"
#include "glsl/writer/raise/handle_arguments.h"
#include "glsl/writer/raise/shader_io.h"
#include "glsl/writer/spellings.h"

namespace umber::glsl::writer {

inline constexpr core::Pass kCorePolyfills =
    core::Polyfills(core::kPolyfillable - kPartialBuiltins);
// GLSL's `frexp` and `modf` have `out` parameters, and its functions of four bytes are not `highp`.
inline constexpr core::Pass kMathPolyfills =
    core::MathPolyfills({Op::kFrexp, Op::kModf, Op::kPack4x8Snorm, Op::kPack4x8Unorm,
                         Op::kUnpack4x8Snorm, Op::kUnpack4x8Unorm});

inline constexpr const core::Pass* kPasses[] = {
    &core::kSelectEntryPoint,
    &core::kSubstituteOverrides,
    &core::kLegalize,
    &core::kStageRules,
    &core::kSplitLongVectors,
    &core::kExternalTextures,
    &core::kMapBindings,
    &kShaderIo,
    &core::kZeroWorkgroupMemory,  // After ShaderIO, it rebuilds only the small wrapper.
    &core::kDemoteToHelper,
    &core::kOptimize,
    &core::kLateStageRules,
    &kHandleArguments,

    // These rules share one sweep.
    &core::kRobustness,
    &core::kBoundLoops,
    &core::kGuardArithmetic,
    &kCorePolyfills,
    &kMathPolyfills,
    &kBuiltinPolyfills,
    &core::kPreservePadding,
    &core::kFlattenShortCircuits,

    &kSplitCopies,
    &core::kDirectVariableAccess,
    &core::kUnaliasArguments,
    &kBufferWords,
    &core::kBufferSizes,
    &core::kImmediateData,
    &kAtomics,
    &core::kSwitchContinues,
};

inline constexpr core::Features kHarmlessTraits =
    core::Features::Traits() -
    core::Features{core::Trait::kSharedPointerParameter, core::Trait::kPartArgument,
                   core::Trait::kPaddedStorageStore, core::Trait::kLongVector};

inline constexpr core::Pipeline kRaisePipeline = {
    .passes = kPasses,
    .accepts = kPrintedOpcodes | kHarmlessTraits,
    .refuses =
        core::Features::With(core::ops::kStage | core::ops::kRayStage | core::ops::kRayQuery |
                             core::ops::kForeign | core::ops::kPartitioned |
                             core::ops::kAttribute) |
        core::Features{Op::kDereference, Op::kConvertAddress, Op::kIsResident, Op::kSubgroupMatch},
};
static_assert(kRaisePipeline.IsWellOrdered());

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RAISE_RAISE_H_
