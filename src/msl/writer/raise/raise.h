// The passes that turn core IR into what the MSL printer accepts.
#ifndef UMBER_MSL_WRITER_RAISE_RAISE_H_
#define UMBER_MSL_WRITER_RAISE_RAISE_H_

#include "core/optimize/optimize.h"
#include "core/transform/bindings.h"
#include "core/transform/bound_loops.h"
#include "core/transform/decompose_access.h"
#include "core/transform/demote_to_helper.h"
#include "core/transform/direct3d_builtins.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/external_textures.h"
#include "core/transform/flatten_short_circuits.h"
#include "core/transform/guard_arithmetic.h"
#include "core/transform/legalize/legalize.h"
#include "core/transform/math_polyfills.h"
#include "core/transform/natural_layouts/natural_layouts.h"
#include "core/transform/plain_buffers.h"
#include "core/transform/polyfills.h"
#include "core/transform/robustness.h"
#include "core/transform/select_entry_point.h"
#include "core/transform/split_copies.h"
#include "core/transform/split_long_vectors.h"
#include "core/transform/stage_rules.h"
#include "core/transform/substitute_overrides.h"
#include "core/transform/switches.h"
#include "core/transform/zero_workgroup_memory.h"
#include "core/workarounds/workarounds.h"
#include "msl/writer/raise/array_lengths.h"
#include "msl/writer/raise/builtin_polyfills.h"
#include "msl/writer/raise/shader_io.h"
#include "msl/writer/raise/short_integers.h"
#include "msl/writer/raise/textures.h"
#include "msl/writer/spellings.h"

namespace umber::msl::writer {

inline constexpr core::Pass kPolyfills = core::Polyfills(
    core::kPolyfillable - core::Features{Op::kMatrixAdd, Op::kMatrixSub, Op::kCountLeadingZeros,
                                         Op::kCountTrailingZeros});

// Metal's `abs` need not wrap, and its `fwidth` may be coarse.
inline constexpr core::Pass kMathPolyfills = core::MathPolyfills({Op::kAbs, Op::kFwidthFine});

// C++ copies a struct's padding with it, which not even HLSL's stores do on other targets.
inline constexpr core::Pass kPreserveAllPadding = {
    .name = core::kPreservePadding.name,
    .triggers = {core::Trait::kStorageStore},
    .also_sees = {Op::kStore},
    .removes = core::kPreservePadding.removes,
    .adds = core::kPreservePadding.adds,
    .rule = [](Rewriter& b, const Instruction& store) {
      if (!IsBufferSpace(SpaceOf(b.TypeOf(store.pointer())))) return core::kKeep;
      return PreservePadding(b, {store.op, core::kKeepsPadding, store.type, store.operands});
    }};

inline constexpr const core::Pass* kPasses[] = {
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

inline constexpr core::Pipeline kRaisePipeline = {
    .passes = kPasses,
    .accepts = kPrintedOpcodes |
               core::Features{core::Trait::kPointerParameter, core::Trait::kStorageStore,
                              core::Trait::kAggregateBufferCopy, core::Trait::kCompositeIndex,
                              core::Trait::kVariableOffset, core::Trait::kWideWordAtomic},
    .refuses = core::Features::With(core::ops::kStage | core::ops::kRayStage |
                                    core::ops::kRayQuery | core::ops::kForeign |
                                    core::ops::kAttribute | core::ops::kPartitioned) |
               core::Features{Op::kDereference, Op::kConvertAddress, Op::kIsResident,
                              Op::kSubgroupMatch, Op::kBufferCounter},
};
static_assert(kRaisePipeline.IsWellOrdered());

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_RAISE_H_
