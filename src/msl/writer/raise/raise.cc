#include "msl/writer/raise/raise.h"

#include "core/optimize/optimize.h"
#include "core/transform/assign_bindings.h"
#include "core/transform/bound_loops.h"
#include "core/transform/buffer_sizes.h"
#include "core/transform/buffer_views.h"
#include "core/transform/demote_to_helper.h"
#include "core/transform/direct3d_builtins.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/external_textures.h"
#include "core/transform/flatten_short_circuits.h"
#include "core/transform/guard_arithmetic.h"
#include "core/transform/immediate_data.h"
#include "core/transform/legalize/legalize.h"
#include "core/transform/map_bindings.h"
#include "core/transform/math_polyfills.h"
#include "core/transform/natural_layouts/natural_layouts.h"
#include "core/transform/plain_buffers.h"
#include "core/transform/polyfills.h"
#include "core/transform/rewrite_switches.h"
#include "core/transform/robustness.h"
#include "core/transform/select_entry_point.h"
#include "core/transform/split_copies.h"
#include "core/transform/split_long_vectors.h"
#include "core/transform/stage_rules.h"
#include "core/transform/substitute_overrides.h"
#include "core/transform/zero_workgroup_memory.h"
#include "core/workarounds/workarounds.h"
#include "msl/writer/raise/array_lengths.h"
#include "msl/writer/raise/builtin_polyfills.h"
#include "msl/writer/raise/shader_io.h"
#include "msl/writer/raise/short_integers.h"
#include "msl/writer/raise/textures.h"
#include "msl/writer/spellings.h"

namespace umber::msl::writer {
namespace {

using core::Features;
using core::Op;
using core::Trait;

// A matrix's CopyLogical stays, and is printed as its operand.
constexpr core::Pass kPolyfills = [] {
  core::Pass pass = core::Polyfills(core::kPolyfillable - Features{Op::kMatrixAdd, Op::kMatrixSub,
                                                                   Op::kCountLeadingZeros,
                                                                   Op::kCountTrailingZeros});
  pass.removes -= {Op::kCopyLogical};
  return pass;
}();
// Metal's `abs` need not wrap, and its `fwidth` may be coarse.
constexpr core::Pass kMathPolyfills = core::MathPolyfills({Op::kAbs, Op::kFwidthFine});

// C++ copies a struct's padding with it, which not even HLSL's stores do on other targets.
constexpr core::Pass kPreserveAllPadding = {
    .name = core::kPreservePadding.name,
    .triggers = {Trait::kStorageStore},
    .also_sees = {Op::kStore},
    .removes = core::kPreservePadding.removes,
    .adds = core::kPreservePadding.adds,
    .rule = [](core::Rewriter& b, const core::Instruction& store) {
      if (!IsBufferSpace(SpaceOf(b.TypeOf(store.pointer())))) return core::kKeep;
      return PreservePadding(b, {store.op, core::kKeepsPadding, store.type, store.operands});
    }};

constexpr const core::Pass* kPasses[] = {
    &core::kSelectEntryPoint,
    &core::kSubstituteOverrides,
    &core::kLegalize,
    &core::kStageRules,
    &core::kSplitLongVectors,
    &core::kExternalTextures,
    &core::kMapBindings,
    &core::kAssignBindings,
    &kShaderIo,
    &core::kDirect3dBuiltins,
    &core::kZeroWorkgroupMemory,  // After ShaderIO, it rebuilds only the small wrapper.
    &core::kDemoteToHelper,
    &core::kEarlyWorkarounds,
    &core::kOptimize,
    &core::kLateStageRules,
    &kTextureKinds,
    &core::kPlainBuffers,
    &core::kNaturalLayouts,

    // These rules share one sweep.
    &core::kRobustness,
    &core::kBoundLoops,
    &core::kGuardArithmetic,
    &kPolyfills,
    &kPreserveAllPadding,

    &core::kDirectVariableAccess,
    &core::kBufferViews,
    &core::kBufferSizes,
    &core::kImmediateData,
    &core::kLateWorkarounds,

    // So do these. It is the same sweep, unless the passes above have work.
    &kArrayLengths,
    &kMathPolyfills,
    &kBuiltinPolyfills,
    &kTextureMethods,
    &kBuiltinInputs,
    &core::kFlattenShortCircuits,

    &kShortIntegers,
    &core::kSwitchContinues,
};

constexpr core::Pipeline kPipeline = {
    .passes = kPasses,
    .accepts = kPrintedOpcodes | Features{Trait::kPointerParameter, Trait::kStorageStore,
                                          Trait::kAggregateBufferCopy, Trait::kCompositeIndex,
                                          Trait::kVariableOffset, Trait::kWideWordAtomic},
    .refuses =
        Features::With(core::ops::kStage | core::ops::kRayStage | core::ops::kRayQuery |
                       core::ops::kForeign | core::ops::kAttribute | core::ops::kPartitioned) |
        Features{Op::kDereference, Op::kConvertAddress, Op::kIsResident, Op::kSubgroupMatch,
                 Op::kBufferCounter},
};
static_assert(kPipeline.IsWellOrdered());

}  // namespace

const core::Pipeline& RaisePipeline() { return kPipeline; }

}  // namespace umber::msl::writer
