// The passes that turn core IR into what the WGSL printer accepts.
#ifndef UMBER_WGSL_WRITER_RAISE_RAISE_H_
#define UMBER_WGSL_WRITER_RAISE_RAISE_H_

#include "core/optimize/optimize.h"
#include "core/transform/bindings.h"
#include "core/transform/direct3d_builtins.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/flatten_short_circuits.h"
#include "core/transform/legalize/legalize.h"
#include "core/transform/natural_layouts/natural_layouts.h"
#include "core/transform/plain_buffers.h"
#include "core/transform/polyfills.h"
#include "core/transform/split_long_vectors.h"
#include "core/transform/stage_rules.h"
#include "core/transform/switches.h"
#include "wgsl/writer/raise/builtin_polyfills.h"
#include "wgsl/writer/raise/constant_expressions.h"
#include "wgsl/writer/raise/control_flow.h"
#include "wgsl/writer/raise/resources.h"
#include "wgsl/writer/raise/shader_io.h"
#include "wgsl/writer/spellings.h"

namespace umber::wgsl::writer {

// WGSL's operations are guarded, so none is unsafe to evaluate needlessly.
inline constexpr core::Pass kFlattenShortCircuits = [] {
  core::Pass pass = core::kFlattenShortCircuits;
  pass.forbids = {};
  return pass;
}();

// Passing a pointer to shared memory, or to a part of a variable, needs a language feature that not
// every browser has.
inline constexpr core::Pass kWholeArguments = {
    .name = "WholeArguments",
    .run = core::kDirectVariableAccess.run,
    .is_needed =
        [](const core::Module& module) {
          return BreaksWebGpuRules(module) &&
                 module.LiveFeatures().Intersects(core::kDirectVariableAccess.triggers);
        },
};

// A method's `this` may be a variable that it also reaches by name, which WGSL forbids.
inline constexpr core::Pass kUnaliasArguments = [] {
  core::Pass pass = core::kUnaliasArguments;
  pass.forbids = {};
  pass.is_needed = [](const core::Module& module) {
    return BreaksWebGpuRules(module) && HasAliasedArguments(module);
  };
  return pass;
}();

inline constexpr core::Pass kPolyfills =
    core::Polyfills({Op::kInsert, Op::kShuffle, Op::kCopyLogical, Op::kTextureSamplePosition});

// For IR that is just as the WGSL reader built it, and so needs next to nothing.
inline constexpr const core::Pass* kDirectPasses[] = {&kEntryPoints, &kPolyfills,
                                                      &kFlattenShortCircuits};
inline constexpr core::Pipeline kDirectPipeline = {.passes = kDirectPasses};

// For any other.
inline constexpr const core::Pass* kPasses[] = {
    &kEntryPoints,
    &kEarlyValues,
    &core::kLegalize,
    &core::kStageRules,
    &core::kSplitLongVectors,
    &core::kAssignBindings,
    &core::kDirect3dBuiltins,
    &core::kOptimize,
    &core::kLateStageRules,
    &kCheckResources,
    &core::kPlainBuffers,
    &core::kNaturalLayouts,
    &kWholeArguments,
    &kUnaliasArguments,
    &kTextures,
    &kZeroOutOfRange,
    &kSeparateBindings,
    &core::kMergeFallthrough,

    // These rules share one sweep.
    &kBuiltinPolyfills,
    &kPolyfills,
    &kFlattenShortCircuits,

    &kShaderIo,
    &kConstantExpressions,
    &kCloseFlow,
};

inline constexpr core::Pipeline kRaisePipeline = {
    .passes = kPasses,
    .accepts = kPrintedOpcodes | core::Features::Traits(),
    .refuses =
        core::Features::With(core::ops::kStage | core::ops::kRayQuery | core::ops::kRayStage |
                             core::ops::kForeign | core::ops::kAttribute |
                             core::ops::kPartitioned) |
        core::Features{Op::kDereference, Op::kConvertAddress, Op::kBufferCounter, Op::kTexelPointer,
                       Op::kTextureLevel, Op::kTextureLevelUnclamped, Op::kIsResident,
                       Op::kIsHelper, Op::kSubgroupMatch, Op::kKill, Op::kDemote},
};
static_assert(kRaisePipeline.IsWellOrdered());

// For a raised module with a barrier that WGSL's uniformity analysis would refuse.
inline constexpr const core::Pass* kBarrierPasses[] = {&kUniformLoads};
inline constexpr core::Pipeline kBarrierPipeline = {.passes = kBarrierPasses};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_RAISE_H_
