// Entry points, and their execution modes.
#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "base/spirv_target.h"
#include "core/analysis/call_graph.h"
#include "spirv/writer/interface.h"
#include "spirv/writer/newer_spirv.h"

namespace umber::spirv::writer {
namespace {

using core::Mode;
using core::Space;
using core::Stage;
using spv::Capability;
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

struct ModeForm {
  ExecutionMode mode;
  Capability capability = Capability::Shader;
};

// By Mode.
constexpr ModeForm kModeForms[] = {
    {ExecutionMode::EarlyFragmentTests},
    {ExecutionMode::EarlyAndLateFragmentTestsAMD},
    {ExecutionMode::PostDepthCoverage, Capability::SampleMaskPostDepthCoverage},
    {ExecutionMode::DepthUnchanged},
    {ExecutionMode::StencilRefUnchangedFrontAMD, Capability::StencilExportEXT},
    {ExecutionMode::StencilRefGreaterFrontAMD, Capability::StencilExportEXT},
    {ExecutionMode::StencilRefLessFrontAMD, Capability::StencilExportEXT},
    {ExecutionMode::StencilRefUnchangedBackAMD, Capability::StencilExportEXT},
    {ExecutionMode::StencilRefGreaterBackAMD, Capability::StencilExportEXT},
    {ExecutionMode::StencilRefLessBackAMD, Capability::StencilExportEXT},
    {ExecutionMode::PixelInterlockOrderedEXT, Capability::FragmentShaderPixelInterlockEXT},
    {ExecutionMode::SampleInterlockOrderedEXT, Capability::FragmentShaderSampleInterlockEXT},
    {ExecutionMode::ShadingRateInterlockOrderedEXT,
     Capability::FragmentShaderShadingRateInterlockEXT},
    {kRequireFullQuads, kQuadControl},
    {ExecutionMode::DerivativeGroupQuadsNV, Capability::ComputeDerivativeGroupQuadsNV},
    {ExecutionMode::DerivativeGroupLinearNV, Capability::ComputeDerivativeGroupLinearNV},
    {ExecutionMode::InputPoints},
    {ExecutionMode::InputLines},
    {ExecutionMode::InputLinesAdjacency},
    {ExecutionMode::Triangles},
    {ExecutionMode::InputTrianglesAdjacency},
    {ExecutionMode::Quads},
    {ExecutionMode::Isolines},
    {ExecutionMode::SpacingEqual},
    {ExecutionMode::SpacingFractionalEven},
    {ExecutionMode::SpacingFractionalOdd},
    {ExecutionMode::VertexOrderCw},
    {ExecutionMode::VertexOrderCcw},
    {ExecutionMode::PointMode},
    {ExecutionMode::OutputPoints},
    {ExecutionMode::OutputLineStrip},
    {ExecutionMode::OutputTriangleStrip},
    {ExecutionMode::OutputLinesEXT},
    {ExecutionMode::OutputTrianglesEXT},
    {ExecutionMode::Invocations},
    {ExecutionMode::OutputVertices},
    {ExecutionMode::OutputPrimitivesEXT},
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
  for (const core::GlobalId id : entry.globals) globals[Index(id)] = true;
  for (const core::GlobalId id : ReachOf(module_, entry.function).globals) {
    globals[Index(id)] = true;
  }
  return globals;
}

void Interface::DeclareEntryPoint(const core::EntryPoint& entry, Id function) {
  const SpirvOptions& options = out_.options();
  const std::vector<bool> reached = module_.is_library ? FindReached(entry) : std::vector<bool>();
  absl::InlinedVector<Id, 32> listed;
  core::IoAttributes depth;
  bool writes_stencil = false;
  for (const auto [global_id, id] : declared_) {
    if (module_.is_library && !reached[Index(global_id)]) continue;
    const core::Global& global = module_.globals[global_id];
    const Space space = SpaceOf(global.type);
    // Two globals may be one built-in.
    const bool is_builtin = global.io.builtin != core::Builtin::kNone || global.io.spirv_builtin;
    if (is_builtin && std::ranges::count(listed, id) != 0) continue;
    if (space == Space::kInput || space == Space::kOutput || out_.version() >= SpirvVersion::k1_4) {
      listed.push_back(id);
    }
    if (global.io.builtin == core::Builtin::kFragDepth) depth = global.io;
    writes_stencil |= global.io.builtin == core::Builtin::kStencilReference;
  }

  const std::string_view name = module_.symbols[entry.name];
  out_.set_span(entry.span);
  out_.CheckLimit(name.size(), kMaxEntryPointName, "bytes in an entry point's name");
  out_.CheckLimit(declared_.size(), kMaxInterface, "global variables");
  const uint32_t target[] = {Index(FormOf(entry.stage, options).model), function};
  out_.entry_points.AddWithText(spv::Op::OpEntryPoint, target, name, listed);

  const auto add = [&](ExecutionMode mode) {
    out_.modes.Add(spv::Op::OpExecutionMode, {function, Index(mode)});
  };
  if (HasWorkgroups(entry.stage)) DeclareWorkgroupSize(entry, function);
  if (entry.stage == Stage::kFragment) add(ExecutionMode::OriginUpperLeft);
  if (depth.builtin != core::Builtin::kNone) add(ExecutionMode::DepthReplacing);
  if (depth.depth_mode == core::DepthMode::kLess) add(ExecutionMode::DepthLess);
  if (depth.depth_mode == core::DepthMode::kGreater) add(ExecutionMode::DepthGreater);
  if (writes_stencil) add(ExecutionMode::StencilRefReplacingEXT);
  // Coverage after the depth test is known only if that test comes first.
  if (entry.HasMode(Mode::kPostDepthCoverage) && !entry.HasMode(Mode::kEarlyTests)) {
    add(ExecutionMode::EarlyFragmentTests);
  }
  DeclareModes(entry, function);
  DeclareFloatModes(function);
}

void Interface::DeclareModes(const core::EntryPoint& entry, Id function) {
  bool reconverges = out_.options().maximal_reconvergence;
  for (const auto [mode, number] : entry.modes) {
    const ModeForm form = kModeForms[Index(mode)];
    out_.Require(form.capability);
    if (IsAmds(mode)) out_.UseExtension("SPV_AMD_shader_early_and_late_fragment_tests");
    reconverges |= mode == Mode::kFullQuads;
    if (mode >= Mode::kInvocations) {
      out_.modes.Add(spv::Op::OpExecutionMode, {function, Index(form.mode), number});
    } else {
      out_.modes.Add(spv::Op::OpExecutionMode, {function, Index(form.mode)});
    }
  }
  if (reconverges) {
    out_.UseExtension("SPV_KHR_maximal_reconvergence");
    out_.modes.Add(spv::Op::OpExecutionMode, {function, Index(kMaximallyReconverges)});
  } else if (out_.options().subgroup_uniform_control_flow && entry.stage != core::Stage::kVertex) {
    out_.UseExtension("SPV_KHR_subgroup_uniform_control_flow");
    out_.modes.Add(spv::Op::OpExecutionMode,
                   {function, Index(spv::ExecutionMode::SubgroupUniformControlFlowKHR)});
  }
}

void Interface::DeclareWorkgroupSize(const core::EntryPoint& entry, Id function) {
  const bool is_specialized = !std::ranges::all_of(entry.workgroup_size, &core::Value::is_constant);
  const auto operand = [&](int axis) {
    const core::Value size = entry.workgroup_size[axis];
    if (size.is_override()) return declarations_.SpecConstant(size.override_id());
    return is_specialized ? declarations_.Constant(size.constant())
                          : static_cast<uint32_t>(module_.constants[size.constant()].bits);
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
    const core::Value size = entry.workgroup_size[axis];
    if (size.is_constant()) {
      return declarations_.U32(static_cast<uint32_t>(module_.constants[size.constant()].bits));
    }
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
  out_.Decorate(id, spv::Decoration::BuiltIn, Index(spv::BuiltIn::WorkgroupSize));
}

void Interface::DeclareFloatModes(Id function) {
  const auto add = [&](Capability capability, ExecutionMode mode) {
    out_.Require(capability);
    out_.modes.Add(spv::Op::OpExecutionMode, {function, Index(mode), /*width=*/32});
  };
  const SpirvOptions& options = out_.options();
  if (options.strict_floats) {
    add(Capability::SignedZeroInfNanPreserve, ExecutionMode::SignedZeroInfNanPreserve);
  }
  if (options.denormals == Denormals::kPreserve) {
    add(Capability::DenormPreserve, ExecutionMode::DenormPreserve);
  } else if (options.denormals == Denormals::kFlushToZero) {
    add(Capability::DenormFlushToZero, ExecutionMode::DenormFlushToZero);
  }
}

}  // namespace umber::spirv::writer
