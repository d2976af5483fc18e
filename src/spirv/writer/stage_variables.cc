// The decorations of inputs and outputs.
#include <algorithm>

#include "spirv/writer/interface.h"

namespace umber::spirv::writer {
namespace {

using core::Rate;
using spv::BuiltIn;

struct BuiltinForm {
  Builtin builtin;
  BuiltIn form;
  Capability capability = Capability::Shader;
};

// ShaderIO computes those that are missing.
constexpr BuiltinForm kBuiltinForms[] = {
    {Builtin::kVertexIndex, BuiltIn::VertexIndex},
    {Builtin::kInstanceIndex, BuiltIn::InstanceIndex},
    {Builtin::kClipDistances, BuiltIn::ClipDistance, Capability::ClipDistance},
    {Builtin::kPosition, BuiltIn::Position},
    {Builtin::kFrontFacing, BuiltIn::FrontFacing},
    {Builtin::kFragDepth, BuiltIn::FragDepth},
    {Builtin::kPrimitiveIndex, BuiltIn::PrimitiveId},
    {Builtin::kSampleIndex, BuiltIn::SampleId, Capability::SampleRateShading},
    {Builtin::kSampleMask, BuiltIn::SampleMask},
    {Builtin::kLocalInvocationId, BuiltIn::LocalInvocationId},
    {Builtin::kLocalInvocationIndex, BuiltIn::LocalInvocationIndex},
    {Builtin::kGlobalInvocationId, BuiltIn::GlobalInvocationId},
    {Builtin::kWorkgroupId, BuiltIn::WorkgroupId},
    {Builtin::kNumWorkgroups, BuiltIn::NumWorkgroups},
    {Builtin::kSubgroupInvocationId, BuiltIn::SubgroupLocalInvocationId,
     Capability::GroupNonUniform},
    {Builtin::kSubgroupSize, BuiltIn::SubgroupSize, Capability::GroupNonUniform},
    {Builtin::kSubgroupId, BuiltIn::SubgroupId, Capability::GroupNonUniform},
    {Builtin::kNumSubgroups, BuiltIn::NumSubgroups, Capability::GroupNonUniform},
    {Builtin::kVertexPosition, BuiltIn::Position},
    {Builtin::kCullDistances, BuiltIn::CullDistance, Capability::CullDistance},
    {Builtin::kPointSize, BuiltIn::PointSize},
    {Builtin::kBaseVertex, BuiltIn::BaseVertex, Capability::DrawParameters},
    {Builtin::kBaseInstance, BuiltIn::BaseInstance, Capability::DrawParameters},
    {Builtin::kDrawIndex, BuiltIn::DrawIndex, Capability::DrawParameters},
    {Builtin::kDeviceIndex, BuiltIn::DeviceIndex, Capability::DeviceGroup},
    {Builtin::kViewIndex, BuiltIn::ViewIndex, Capability::MultiView},
    {Builtin::kLayer, BuiltIn::Layer},
    {Builtin::kViewportIndex, BuiltIn::ViewportIndex},
    {Builtin::kViewportMask, BuiltIn::ViewportMaskNV},
    {Builtin::kHelperInvocation, BuiltIn::HelperInvocation},
    {Builtin::kStencilReference, BuiltIn::FragStencilRefEXT, Capability::StencilExportEXT},
    {Builtin::kFullyCovered, BuiltIn::FullyCoveredEXT, Capability::FragmentFullyCoveredEXT},
    {Builtin::kShadingRate, BuiltIn::ShadingRateKHR, Capability::FragmentShadingRateKHR},
    {Builtin::kPrimitiveShadingRate, BuiltIn::PrimitiveShadingRateKHR,
     Capability::FragmentShadingRateKHR},
    {Builtin::kBarycentrics, BuiltIn::BaryCoordKHR, Capability::FragmentBarycentricKHR},
    {Builtin::kLinearBarycentrics, BuiltIn::BaryCoordNoPerspKHR,
     Capability::FragmentBarycentricKHR},
    {Builtin::kSubgroupEqualMask, BuiltIn::SubgroupEqMask, Capability::GroupNonUniformBallot},
    {Builtin::kSubgroupLessMask, BuiltIn::SubgroupLtMask, Capability::GroupNonUniformBallot},
    {Builtin::kInvocationId, BuiltIn::InvocationId},
    {Builtin::kTessellationCoordinates, BuiltIn::TessCoord},
    {Builtin::kOuterTessellation, BuiltIn::TessLevelOuter},
    {Builtin::kInnerTessellation, BuiltIn::TessLevelInner},
    {Builtin::kCullPrimitive, BuiltIn::CullPrimitiveEXT, Capability::MeshShadingEXT},
    {Builtin::kPointIndices, BuiltIn::PrimitivePointIndicesEXT},
    {Builtin::kLineIndices, BuiltIn::PrimitiveLineIndicesEXT},
    {Builtin::kTriangleIndices, BuiltIn::PrimitiveTriangleIndicesEXT},
    {Builtin::kPackedIndices, BuiltIn::PrimitiveIndicesNV},
    {Builtin::kPrimitiveCount, BuiltIn::PrimitiveCountNV},
    {Builtin::kTaskCount, BuiltIn::TaskCountNV},
    {Builtin::kLaunchId, BuiltIn::LaunchIdKHR},
    {Builtin::kLaunchSize, BuiltIn::LaunchSizeKHR},
    {Builtin::kWorldRayOrigin, BuiltIn::WorldRayOriginKHR},
    {Builtin::kWorldRayDirection, BuiltIn::WorldRayDirectionKHR},
    {Builtin::kObjectRayOrigin, BuiltIn::ObjectRayOriginKHR},
    {Builtin::kObjectRayDirection, BuiltIn::ObjectRayDirectionKHR},
    {Builtin::kRayMinimum, BuiltIn::RayTminKHR},
    {Builtin::kRayMaximum, BuiltIn::RayTmaxKHR},
    {Builtin::kRayFlags, BuiltIn::IncomingRayFlagsKHR},
    {Builtin::kHitInstanceIndex, BuiltIn::InstanceId},
    {Builtin::kHitInstanceCustomIndex, BuiltIn::InstanceCustomIndexKHR},
    {Builtin::kHitGeometryIndex, BuiltIn::RayGeometryIndexKHR, Capability::RayTracingKHR},
    {Builtin::kHitKind, BuiltIn::HitKindKHR},
    {Builtin::kObjectToWorld, BuiltIn::ObjectToWorldKHR},
    {Builtin::kWorldToObject, BuiltIn::WorldToObjectKHR},
};

// What a built-in needs in a stage that did not always have it.
Capability CapabilityIn(Stage stage, Builtin builtin, SpirvVersion version) {
  if (builtin == Builtin::kPointSize) {
    if (stage == Stage::kGeometry) return Capability::GeometryPointSize;
    const bool tessellates = stage == Stage::kHull || stage == Stage::kDomain;
    return tessellates ? Capability::TessellationPointSize : Capability::Shader;
  }
  const bool is_layer = builtin == Builtin::kLayer;
  if (stage == Stage::kFragment && (is_layer || builtin == Builtin::kPrimitiveIndex)) {
    return Capability::Geometry;
  }
  if (!is_layer && builtin != Builtin::kViewportIndex) return Capability::Shader;
  if (stage == Stage::kVertex || stage == Stage::kDomain) {
    if (version < SpirvVersion::k1_5) return Capability::ShaderViewportIndexLayerEXT;
    return is_layer ? Capability::ShaderLayer : Capability::ShaderViewportIndex;
  }
  return is_layer || stage == Stage::kMesh ? Capability::Shader : Capability::MultiViewport;
}

void DecorateRate(Id id, const core::IoAttributes& io, Sections& out) {
  switch (io.rate) {
    case Rate::kDefault: return;
    case Rate::kPatch: return out.Decorate(id, Decoration::Patch);
    case Rate::kPrimitive: return out.Decorate(id, Decoration::PerPrimitiveEXT);
    case Rate::kTask: return out.Decorate(id, Decoration::PerTaskNV);
    case Rate::kVertex:
      out.Require(Capability::FragmentBarycentricKHR);
      return out.Decorate(id, Decoration::PerVertexKHR);
  }
}

std::optional<uint32_t> BuiltinNumber(const core::Global& global) {
  const Builtin builtin = global.io.builtin;
  if (builtin == Builtin::kNone) return global.io.spirv_builtin;
  if (builtin == Builtin::kPosition && SpaceOf(global.type) == Space::kInput)
    return Index(BuiltIn::FragCoord);
  return Index(std::ranges::find(kBuiltinForms, builtin, &BuiltinForm::builtin)->form);
}

}  // namespace

// Inline SPIR-V may name a built-in that the shader also has by another name.
Id Interface::FindSameBuiltin(const core::Global& global) {
  if (global.io.builtin == Builtin::kNone && !global.io.spirv_builtin) return 0;
  for (const Declared& declared : declared_) {
    const core::Global& other = module_.globals[declared.global];
    if ((global.io.spirv_builtin || other.io.spirv_builtin) && other.type == global.type &&
        BuiltinNumber(other) == BuiltinNumber(global)) {
      return declared.id;
    }
  }
  return 0;
}

Stage Interface::StageOf(GlobalId global) const {
  if (module_.entry_points.size() == 1) return module_.entry_points[0].stage;
  for (const core::EntryPoint& entry : module_.entry_points) {
    if (std::ranges::binary_search(entry.globals, global)) return entry.stage;
  }
  // What an intrinsic reads needs the same in every stage.
  return Stage::kCompute;
}

bool Interface::IsVolatile(const core::Global& global) const {
  const Builtin builtin = global.io.builtin;
  if (builtin == Builtin::kHelperInvocation) return true;
  const bool moves_between_subgroups =
      builtin == Builtin::kSubgroupInvocationId || builtin == Builtin::kSubgroupSize ||
      builtin == Builtin::kSubgroupEqualMask || builtin == Builtin::kSubgroupLessMask;
  return std::ranges::any_of(module_.entry_points, [&](const core::EntryPoint& entry) {
    return (moves_between_subgroups && IsRayTracing(entry.stage)) ||
           (builtin == Builtin::kRayMaximum && entry.stage == Stage::kIntersection);
  });
}

void Interface::DecorateStageVariable(Id id, const core::Global& global, Stage stage) {
  const core::IoAttributes& io = global.io;
  if (io.builtin != Builtin::kNone) {
    const BuiltinForm& row = *std::ranges::find(kBuiltinForms, io.builtin, &BuiltinForm::builtin);
    out_.Decorate(id, Decoration::BuiltIn, *BuiltinNumber(global));
    out_.Require(row.capability);
    out_.Require(CapabilityIn(stage, io.builtin, out_.version()));
    if (IsVolatile(global) && !out_.options().vulkan_memory_model) {
      out_.Decorate(id, Decoration::Volatile);
    }
  }
  if (io.location) {
    out_.Decorate(id, io.rate == Rate::kTask ? Decoration::Offset : Decoration::Location,
                  *io.location);
  }
  if (io.blend_source) out_.Decorate(id, Decoration::Index, *io.blend_source);
  if (io.invariant) out_.Decorate(id, Decoration::Invariant);
  if (io.interpolation == core::Interpolation::kFlat) out_.Decorate(id, Decoration::Flat);
  if (io.interpolation == core::Interpolation::kLinear)
    out_.Decorate(id, Decoration::NoPerspective);
  if (io.sampling == core::Sampling::kCentroid) out_.Decorate(id, Decoration::Centroid);
  if (io.sampling == core::Sampling::kSample) {
    out_.Require(Capability::SampleRateShading);
    out_.Decorate(id, Decoration::Sample);
  }
  if (io.spirv_builtin) {
    out_.Decorate(id, Decoration::BuiltIn, *io.spirv_builtin);
    const auto* row = std::ranges::find(kBuiltinForms, static_cast<BuiltIn>(*io.spirv_builtin),
                                        &BuiltinForm::form);
    if (row != std::end(kBuiltinForms)) out_.Require(row->capability);
    const bool is_integer_input = SpaceOf(global.type) == Space::kInput &&
                                  IsInteger(module_.types[Pointee(global.type)].scalar);
    if (stage == Stage::kFragment && is_integer_input &&
        io.interpolation != core::Interpolation::kFlat)
      out_.Decorate(id, Decoration::Flat);
  }
  DecorateRate(id, io, out_);
  if (io.component) out_.Decorate(id, Decoration::Component, *io.component);
  if (io.relaxed_precision) out_.Decorate(id, Decoration::RelaxedPrecision);
  if (io.stream) {
    out_.Require(Capability::GeometryStreams);
    out_.Decorate(id, Decoration::Stream, *io.stream);
  }
  if (io.semantic != Symbol::kNone) {
    UseReflection();
    out_.DecorateWithText(id, Decoration::UserSemantic, io.semantic);
  }
}

}  // namespace umber::spirv::writer
