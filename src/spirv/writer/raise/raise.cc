#include "spirv/writer/raise/raise.h"

#include "core/optimize/optimize.h"
#include "core/transform/bindings.h"
#include "core/transform/bound_loops.h"
#include "core/transform/demote_to_helper.h"
#include "core/transform/direct3d_builtins.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/external_textures.h"
#include "core/transform/guard_arithmetic.h"
#include "core/transform/legalize/legalize.h"
#include "core/transform/polyfills.h"
#include "core/transform/robustness.h"
#include "core/transform/select_entry_point.h"
#include "core/transform/split_copies.h"
#include "core/transform/split_long_vectors.h"
#include "core/transform/stage_rules.h"
#include "core/transform/substitute_overrides.h"
#include "core/transform/zero_workgroup_memory.h"
#include "core/workarounds/workarounds.h"
#include "spirv/writer/encoding_table.h"
#include "spirv/writer/raise/buffers.h"
#include "spirv/writer/raise/conditional_polyfills.h"
#include "spirv/writer/raise/exit_through_calls.h"
#include "spirv/writer/raise/index_through_memory.h"
#include "spirv/writer/raise/resources.h"
#include "spirv/writer/raise/shader_io.h"

namespace umber::spirv::writer {
namespace {

using core::Trait;

constexpr core::Pass kPolyfills =
    core::Polyfills(core::kPolyfillable - kConditionalPolyfills.triggers -
                    core::Features{Op::kInsert, Op::kShuffle});

constexpr const core::Pass* kPasses[] = {
    &core::kSelectEntryPoint,
    &core::kSubstituteOverrides,
    &core::kLegalize,
    &kTextureAttributes,
    &core::kStageRules,
    &kMakeCoherent,
    &kTraceAttributes,
    &core::kSplitLongVectors,
    &kStaticSamplers,
    &kBindingArrays,
    &core::kExternalTextures,
    &core::kMapBindings,
    &core::kAssignBindings,
    &kShaderIo,
    &core::kDirect3dBuiltins,
    &kCenterPosition,
    &kClampDepth,
    &core::kZeroWorkgroupMemory,  // After ShaderIO, it rebuilds only the small wrapper.
    &core::kDemoteToHelper,
    &core::kEarlyWorkarounds,
    &core::kOptimize,
    &core::kLateStageRules,
    &kExitThroughCalls,

    // These rules share one sweep.
    &core::kRobustness,
    &core::kBoundLoops,
    &core::kGuardArithmetic,
    &kPolyfills,
    &kConditionalPolyfills,
    &core::kPreservePadding,
    &core::kSplitBufferCopies,
    &kFitVersion,
    &kBuiltinInputs,

    &core::kDirectVariableAccess,
    &kIntegerRows,
    &kWideWordAtomics,
    &kBufferWords,
    &core::kBufferSizes,
    &core::kImmediateData,
    &core::kLateWorkarounds,
    &kIndexThroughMemory,
};

constexpr core::Pipeline kPipeline = {
    .passes = kPasses,
    .accepts = kEmittedOps | core::Features{Trait::kPointerParameter, Trait::kStorageStore,
                                            Trait::kVariableOffset},
};
static_assert(kPipeline.IsWellOrdered());

}  // namespace

const core::Pipeline& RaisePipeline() { return kPipeline; }

}  // namespace umber::spirv::writer
