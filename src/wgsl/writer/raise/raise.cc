#include "wgsl/writer/raise/raise.h"

#include "core/optimize/optimize.h"
#include "core/transform/assign_bindings.h"
#include "core/transform/direct3d_builtins.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/flatten_short_circuits.h"
#include "core/transform/legalize/legalize.h"
#include "core/transform/merge_fallthrough.h"
#include "core/transform/natural_layouts/natural_layouts.h"
#include "core/transform/plain_buffers.h"
#include "core/transform/polyfills.h"
#include "core/transform/split_long_vectors.h"
#include "core/transform/stage_rules.h"
#include "wgsl/writer/raise/builtin_polyfills.h"
#include "wgsl/writer/raise/close_flow.h"
#include "wgsl/writer/raise/constant_expressions.h"
#include "wgsl/writer/raise/entry_points.h"
#include "wgsl/writer/raise/resources.h"
#include "wgsl/writer/raise/shader_io.h"
#include "wgsl/writer/raise/textures.h"
#include "wgsl/writer/raise/uniform_loads.h"
#include "wgsl/writer/raise/zero_out_of_range.h"
#include "wgsl/writer/spellings.h"

namespace umber::wgsl::writer {
namespace {

using core::Features;
using core::Op;

// WGSL's operations are guarded, so none is unsafe to evaluate needlessly.
constexpr core::Pass kFlattenShortCircuits = [] {
  core::Pass pass = core::kFlattenShortCircuits;
  pass.forbids = {};
  return pass;
}();

// Passing a pointer to shared memory, or to a part of a variable, needs a language feature that not
// every browser has.
constexpr core::Pass kWholeArguments = {
    .name = "WholeArguments",
    .run =
        [](core::PassContext& context) {
          SpecializeCalls(context, {.shared_pointers = true, .local_parts = true});
        },
    .is_needed =
        [](const core::Module& module) {
          return BreaksWebGpuRules(module) &&
                 module.LiveFeatures().Intersects(core::kDirectVariableAccess.triggers);
        },
};

// A method's `this` may be a variable that it also reaches by name, which WGSL forbids.
constexpr core::Pass kUnaliasArguments = [] {
  core::Pass pass = core::kUnaliasArguments;
  pass.forbids = {};
  pass.is_needed = [](const core::Module& module) {
    return BreaksWebGpuRules(module) && HasAliasedArguments(module);
  };
  return pass;
}();

// A matrix's CopyLogical stays, and is printed as its operand.
constexpr core::Pass kPolyfills = [] {
  core::Pass pass =
      core::Polyfills({Op::kInsert, Op::kShuffle, Op::kCopyLogical, Op::kTextureSamplePosition});
  pass.removes -= {Op::kCopyLogical};
  return pass;
}();

constexpr const core::Pass* kDirectPasses[] = {&kEntryPoints, &kPolyfills, &kFlattenShortCircuits};
constexpr core::Pipeline kDirectPipeline = {.passes = kDirectPasses};

constexpr const core::Pass* kPasses[] = {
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

constexpr core::Pipeline kPipeline = {
    .passes = kPasses,
    .accepts = kPrintedOpcodes | (Features::All() - Features::CoreOps() - Features::DialectOps()),
    .refuses =
        Features::With(core::ops::kStage | core::ops::kRayQuery | core::ops::kRayStage |
                       core::ops::kForeign | core::ops::kAttribute | core::ops::kPartitioned) |
        Features{Op::kDereference, Op::kConvertAddress, Op::kBufferCounter, Op::kTexelPointer,
                 Op::kTextureLevel, Op::kTextureLevelUnclamped, Op::kIsResident, Op::kIsHelper,
                 Op::kSubgroupMatch, Op::kKill, Op::kDemote},
};
static_assert(kPipeline.IsWellOrdered());

constexpr const core::Pass* kBarrierPasses[] = {&kUniformLoads};
constexpr core::Pipeline kBarrierPipeline = {.passes = kBarrierPasses};

}  // namespace

const core::Pipeline& DirectPipeline() { return kDirectPipeline; }
const core::Pipeline& RaisePipeline() { return kPipeline; }
const core::Pipeline& BarrierPipeline() { return kBarrierPipeline; }

}  // namespace umber::wgsl::writer
