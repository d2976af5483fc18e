// Entry points, and their execution modes.
#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "base/spirv_target.h"
#include "core/analysis/call_graph.h"
#include "core/transform/pass_tools.h"
#include "core/transform/stage_values.h"
#include "spirv/writer/interface.h"
#include "spirv/writer/newer_spirv.h"

namespace umber::spirv::writer {
namespace {

using core::Mode;
using spv::ExecutionMode;
using spv::ExecutionModel;

constexpr uint32_t kMaxEntryPointName = 65535;
constexpr uint32_t kMaxInterface = kMaxOperands - kMaxEntryPointName / 4 - 3;

struct StageForm {
  ExecutionModel model;
  Capability capability = Capability::Shader;
};

StageForm FormOf(Stage stage, const SpirvOptions& options) {
  // By Stage.
  constexpr StageForm kForms[] = {
      {ExecutionModel::Vertex},
      {ExecutionModel::Fragment},
      {ExecutionModel::GLCompute},
      {ExecutionModel::TessellationControl, Capability::Tessellation},
      {ExecutionModel::TessellationEvaluation, Capability::Tessellation},
      {ExecutionModel::Geometry, Capability::Geometry},
      {ExecutionModel::TaskEXT, Capability::MeshShadingEXT},
      {ExecutionModel::MeshEXT, Capability::MeshShadingEXT},
      {ExecutionModel::RayGenerationKHR, Capability::RayTracingKHR},
      {ExecutionModel::IntersectionKHR, Capability::RayTracingKHR},
      {ExecutionModel::AnyHitKHR, Capability::RayTracingKHR},
      {ExecutionModel::ClosestHitKHR, Capability::RayTracingKHR},
      {ExecutionModel::MissKHR, Capability::RayTracingKHR},
      {ExecutionModel::CallableKHR, Capability::RayTracingKHR},
  };
  const StageForm form = kForms[Index(stage)];
  if (form.capability == Capability::MeshShadingEXT && UsesNvidiaMeshShaders(options)) {
    return {stage == Stage::kMesh ? ExecutionModel::MeshNV : ExecutionModel::TaskNV,
            Capability::MeshShadingNV};
  }
  if (IsRayTracing(stage) && UsesNvidiaRayTracing(options)) {
    return {form.model, Capability::RayTracingNV};
  }
  return form;
}

// By Mode.
constexpr ExecutionMode kModeForms[] = {
    ExecutionMode::EarlyFragmentTests,
    ExecutionMode::EarlyAndLateFragmentTestsAMD,
    ExecutionMode::PostDepthCoverage,
    ExecutionMode::DepthUnchanged,
    ExecutionMode::StencilRefUnchangedFrontAMD,
    ExecutionMode::StencilRefGreaterFrontAMD,
    ExecutionMode::StencilRefLessFrontAMD,
    ExecutionMode::StencilRefUnchangedBackAMD,
    ExecutionMode::StencilRefGreaterBackAMD,
    ExecutionMode::StencilRefLessBackAMD,
    ExecutionMode::PixelInterlockOrderedEXT,
    ExecutionMode::SampleInterlockOrderedEXT,
    ExecutionMode::ShadingRateInterlockOrderedEXT,
    kRequireFullQuads,
    ExecutionMode::DerivativeGroupQuadsNV,
    ExecutionMode::DerivativeGroupLinearNV,
    ExecutionMode::InputPoints,
    ExecutionMode::InputLines,
    ExecutionMode::InputLinesAdjacency,
    ExecutionMode::Triangles,
    ExecutionMode::InputTrianglesAdjacency,
    ExecutionMode::Quads,
    ExecutionMode::Isolines,
    ExecutionMode::SpacingEqual,
    ExecutionMode::SpacingFractionalEven,
    ExecutionMode::SpacingFractionalOdd,
    ExecutionMode::VertexOrderCw,
    ExecutionMode::VertexOrderCcw,
    ExecutionMode::PointMode,
    ExecutionMode::OutputPoints,
    ExecutionMode::OutputLineStrip,
    ExecutionMode::OutputTriangleStrip,
    ExecutionMode::OutputLinesEXT,
    ExecutionMode::OutputTrianglesEXT,
    ExecutionMode::Invocations,
    ExecutionMode::OutputVertices,
    ExecutionMode::OutputPrimitivesEXT,
};
static_assert(std::size(kModeForms) == std::size(core::kModeNames));

bool IsAmds(Mode mode) {
  return mode == Mode::kEarlyAndLateTests ||
         (mode >= Mode::kStencilUnchangedFront && mode <= Mode::kStencilLessBack);
}

}  // namespace

void Interface::RequireStage(const core::EntryPoint& entry) {
  out_.set_span(entry.span);
  out_.Require(FormOf(entry.stage, out_.options()).capability);
}

// By GlobalId. Passes add globals, so the entry point's own list is not enough.
std::vector<bool> Interface::FindReached(const core::EntryPoint& entry) const {
  std::vector<bool> globals(module_.globals.size());
  for (const GlobalId id : entry.globals) globals[Index(id)] = true;
  for (const GlobalId id : ReachOf(module_, entry.function).globals) {
    globals[Index(id)] = true;
  }
  return globals;
}

void Interface::DeclareEntryPoint(const core::EntryPoint& entry, Id function) {
  const std::vector<bool> reached = module_.is_library ? FindReached(entry) : std::vector<bool>();
  absl::InlinedVector<Id, 32> listed;
  core::IoAttributes depth;
  bool writes_stencil = false;
  for (const auto [global_id, id] : declared_) {
    if (module_.is_library && !reached[Index(global_id)]) continue;
    const core::Global& global = module_.globals[global_id];
    // Two globals may be one built-in.
    const bool is_builtin = global.io.builtin != Builtin::kNone || global.io.spirv_builtin;
    if (is_builtin && std::ranges::count(listed, id) != 0) continue;
    if (IsStageSpace(SpaceOf(global.type)) || out_.version() >= SpirvVersion::k1_4)
      listed.push_back(id);
    if (global.io.builtin == Builtin::kFragDepth) depth = global.io;
    writes_stencil |= global.io.builtin == Builtin::kStencilReference;
  }

  const std::string_view name = module_.symbols[entry.name];
  out_.set_span(entry.span);
  out_.CheckLimit(name.size(), kMaxEntryPointName, "bytes in an entry point's name");
  out_.CheckLimit(declared_.size(), kMaxInterface, "global variables");
  const uint32_t target[] = {Index(FormOf(entry.stage, out_.options()).model), function};
  out_.entry_points.AddWithText(spv::Op::OpEntryPoint, target, name, listed);

  if (HasWorkgroups(entry.stage)) DeclareWorkgroupSize(entry, function);
  if (entry.stage == Stage::kFragment) AddMode(function, ExecutionMode::OriginUpperLeft);
  if (depth.builtin != Builtin::kNone) AddMode(function, ExecutionMode::DepthReplacing);
  if (depth.depth_mode == core::DepthMode::kLess) AddMode(function, ExecutionMode::DepthLess);
  if (depth.depth_mode == core::DepthMode::kGreater) AddMode(function, ExecutionMode::DepthGreater);
  if (writes_stencil) AddMode(function, ExecutionMode::StencilRefReplacingEXT);
  // Coverage after the depth test is known only if that test comes first.
  if (entry.HasMode(Mode::kPostDepthCoverage) && !entry.HasMode(Mode::kEarlyTests)) {
    AddMode(function, ExecutionMode::EarlyFragmentTests);
  }
  DeclareModes(entry, function);
}

void Interface::AddMode(Id function, ExecutionMode mode, std::span<const uint32_t> literals) {
  out_.RequireFor(mode);
  uint32_t* words = out_.modes.Begin(spv::Op::OpExecutionMode, literals.size() + 2);
  words[0] = function;
  words[1] = Index(mode);
  std::ranges::copy(literals, words + 2);
}

void Interface::DeclareModes(const core::EntryPoint& entry, Id function) {
  const SpirvOptions& options = out_.options();
  for (const auto& [mode, number] : entry.modes) {
    AddMode(function, kModeForms[Index(mode)], {&number, mode >= Mode::kInvocations ? 1U : 0U});
    if (IsAmds(mode)) out_.UseExtension("SPV_AMD_shader_early_and_late_fragment_tests");
  }
  if (options.maximal_reconvergence || entry.HasMode(Mode::kFullQuads)) {
    out_.UseExtension("SPV_KHR_maximal_reconvergence");
    AddMode(function, kMaximallyReconverges);
  } else if (options.subgroup_uniform_control_flow && entry.stage != Stage::kVertex) {
    out_.UseExtension("SPV_KHR_subgroup_uniform_control_flow");
    AddMode(function, ExecutionMode::SubgroupUniformControlFlowKHR);
  }

  constexpr uint32_t kWidth[] = {32};
  if (options.strict_floats) AddMode(function, ExecutionMode::SignedZeroInfNanPreserve, kWidth);
  if (options.denormals == Denormals::kPreserve) {
    AddMode(function, ExecutionMode::DenormPreserve, kWidth);
  } else if (options.denormals == Denormals::kFlushToZero) {
    AddMode(function, ExecutionMode::DenormFlushToZero, kWidth);
  }
}

void Interface::DeclareWorkgroupSize(const core::EntryPoint& entry, Id function) {
  const bool is_specialized = !std::ranges::all_of(entry.workgroup_size, &Value::is_constant);
  const auto operand = [&](int axis) {
    const Value size = entry.workgroup_size[axis];
    if (size.is_override()) return declarations_.SpecConstant(size.override_id());
    return is_specialized ? declarations_.Constant(size.constant()) : NumberOf(module_, size);
  };
  if (is_specialized && out_.version() < SpirvVersion::k1_6) {
    // The built-in would size every entry point.
    if (module_.entry_points.size() == 1) return DeclareSizeAsBuiltin(entry, function);
    out_.Error(
        "in a library, a specialization constant can be a number of threads only from Vulkan 1.3");
  }
  const ExecutionMode mode = is_specialized ? ExecutionMode::LocalSizeId : ExecutionMode::LocalSize;
  out_.modes.Add(is_specialized ? spv::Op::OpExecutionModeId : spv::Op::OpExecutionMode,
                 {function, Index(mode), operand(0), operand(1), operand(2)});
}

// Before SPIR-V 1.6, only a constant with this decoration can be specialized. It overrules the
// mode.
void Interface::DeclareSizeAsBuiltin(const core::EntryPoint& entry, Id function) {
  out_.modes.Add(spv::Op::OpExecutionMode, {function, Index(ExecutionMode::LocalSize), 1, 1, 1});
  const auto unsigned_axis = [&](int axis) {
    const Value size = entry.workgroup_size[axis];
    if (size.is_constant()) return declarations_.U32(NumberOf(module_, size));
    const Id given = declarations_.SpecConstant(size.override_id());
    if (module_.TypeOfNonLocal(size) == core::kU32) return given;
    const Id zero = declarations_.U32(0);
    const Id id = out_.NewId();
    out_.declarations.Add(spv::Op::OpSpecConstantOp, {declarations_.Type(core::kU32), id,
                                                      Index(spv::Op::OpIAdd), given, zero});
    return id;
  };
  const Id id = out_.NewId();
  out_.declarations.Add(
      spv::Op::OpSpecConstantComposite,
      {declarations_.Type(core::kVec3U), id, unsigned_axis(0), unsigned_axis(1), unsigned_axis(2)});
  out_.Decorate(id, Decoration::BuiltIn, Index(spv::BuiltIn::WorkgroupSize));
}

}  // namespace umber::spirv::writer
