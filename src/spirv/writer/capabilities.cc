// The capability that an instruction or a mode needs, and the extension that each comes from.
#include <algorithm>
#include <optional>

#include "base/concat.h"
#include "base/spirv_target.h"
#include "spirv/writer/newer_spirv.h"
#include "spirv/writer/sections.h"

namespace umber::spirv::writer {
namespace {

using spv::ExecutionMode;
using enum spv::Op;
using enum SpirvVersion;

// What a range of opcodes or of modes needs.
template <typename Code>
struct Need {
  Capability capability;
  Code first;
  Code last = first;
};

constexpr Need<spv::Op> kOpcodeNeeds[] = {
    {Capability::ImageQuery, OpImageQuerySizeLod, OpImageQuerySamples},
    {Capability::DerivativeControl, OpDPdxFine, OpFwidthCoarse},
    {Capability::SparseResidency, OpImageSparseSampleImplicitLod, OpImageSparseTexelsResident},
    {Capability::SparseResidency, OpImageSparseRead},
    {Capability::GroupNonUniform, OpGroupNonUniformElect},
    {Capability::GroupNonUniformVote, OpGroupNonUniformAll, OpGroupNonUniformAllEqual},
    {Capability::GroupNonUniformBallot, OpGroupNonUniformBroadcast, OpGroupNonUniformBallotFindMSB},
    {Capability::GroupNonUniformShuffle, OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor},
    {Capability::GroupNonUniformShuffleRelative, OpGroupNonUniformShuffleUp,
     OpGroupNonUniformShuffleDown},
    {Capability::GroupNonUniformArithmetic, OpGroupNonUniformIAdd, OpGroupNonUniformLogicalXor},
    {Capability::GroupNonUniformQuad, OpGroupNonUniformQuadBroadcast, OpGroupNonUniformQuadSwap},
    {Capability::ShaderClockKHR, OpReadClockKHR},
    {Capability::DemoteToHelperInvocation, OpDemoteToHelperInvocation, OpIsHelperInvocationEXT},
};

constexpr Need<ExecutionMode> kModeNeeds[] = {
    {Capability::SampleMaskPostDepthCoverage, ExecutionMode::PostDepthCoverage},
    {Capability::DenormPreserve, ExecutionMode::DenormPreserve},
    {Capability::DenormFlushToZero, ExecutionMode::DenormFlushToZero},
    {Capability::SignedZeroInfNanPreserve, ExecutionMode::SignedZeroInfNanPreserve},
    {Capability::StencilExportEXT, ExecutionMode::StencilRefReplacingEXT},
    {Capability::StencilExportEXT, ExecutionMode::StencilRefUnchangedFrontAMD,
     ExecutionMode::StencilRefLessBackAMD},
    {kQuadControl, kRequireFullQuads},
    {Capability::ComputeDerivativeGroupQuadsNV, ExecutionMode::DerivativeGroupQuadsNV},
    {Capability::ComputeDerivativeGroupLinearNV, ExecutionMode::DerivativeGroupLinearNV},
    {Capability::FragmentShaderPixelInterlockEXT, ExecutionMode::PixelInterlockOrderedEXT,
     ExecutionMode::PixelInterlockUnorderedEXT},
    {Capability::FragmentShaderSampleInterlockEXT, ExecutionMode::SampleInterlockOrderedEXT,
     ExecutionMode::SampleInterlockUnorderedEXT},
    {Capability::FragmentShaderShadingRateInterlockEXT,
     ExecutionMode::ShadingRateInterlockOrderedEXT,
     ExecutionMode::ShadingRateInterlockUnorderedEXT},
};

template <typename Code>
Capability CapabilityFor(Code code, std::span<const Need<Code>> needs) {
  for (const Need<Code>& need : needs) {
    if (code >= need.first && code <= need.last) return need.capability;
  }
  return Capability::Shader;
}

struct Extension {
  Capability capability;
  std::string_view name;
  std::optional<SpirvVersion> core_since = {};
  SpirvVersion least_version = SpirvVersion::k1_0;
  std::string_view older_name = {};  // Of an extension that will do as well.
};

constexpr Extension kExtensions[] = {
    {Capability::StorageBuffer16BitAccess, "SPV_KHR_16bit_storage", k1_3},
    {Capability::UniformAndStorageBuffer16BitAccess, "SPV_KHR_16bit_storage", k1_3},
    {Capability::StoragePushConstant16, "SPV_KHR_16bit_storage", k1_3},
    {Capability::StorageInputOutput16, "SPV_KHR_16bit_storage", k1_3},
    {Capability::DrawParameters, "SPV_KHR_shader_draw_parameters", k1_3},
    {Capability::DeviceGroup, "SPV_KHR_device_group", k1_3},
    {Capability::MultiView, "SPV_KHR_multiview", k1_3},
    {Capability::DenormPreserve, "SPV_KHR_float_controls", k1_4},
    {Capability::DenormFlushToZero, "SPV_KHR_float_controls", k1_4},
    {Capability::SignedZeroInfNanPreserve, "SPV_KHR_float_controls", k1_4},
    {Capability::ShaderNonUniform, "SPV_EXT_descriptor_indexing", k1_5},
    {Capability::RuntimeDescriptorArray, "SPV_EXT_descriptor_indexing", k1_5},
    {Capability::PhysicalStorageBufferAddresses, "SPV_KHR_physical_storage_buffer", k1_5},
    {Capability::VulkanMemoryModel, "SPV_KHR_vulkan_memory_model", k1_5, k1_3},
    {Capability::DemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation", k1_6},
    {Capability::DotProduct, "SPV_KHR_integer_dot_product", k1_6},
    {Capability::ShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer"},
    {Capability::StencilExportEXT, "SPV_EXT_shader_stencil_export"},
    {Capability::SampleMaskPostDepthCoverage, "SPV_KHR_post_depth_coverage"},
    {Capability::FragmentFullyCoveredEXT, "SPV_EXT_fragment_fully_covered"},
    {Capability::FragmentShadingRateKHR, "SPV_KHR_fragment_shading_rate"},
    {Capability::FragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric"},
    {Capability::FragmentShaderPixelInterlockEXT, "SPV_EXT_fragment_shader_interlock"},
    {Capability::FragmentShaderSampleInterlockEXT, "SPV_EXT_fragment_shader_interlock"},
    {Capability::FragmentShaderShadingRateInterlockEXT, "SPV_EXT_fragment_shader_interlock"},
    {Capability::GroupNonUniformPartitionedNV, "SPV_NV_shader_subgroup_partitioned"},
    {Capability::Int64ImageEXT, "SPV_EXT_shader_image_int64"},
    {Capability::ShaderClockKHR, "SPV_KHR_shader_clock"},
    {Capability::MeshShadingNV, "SPV_NV_mesh_shader"},
    {Capability::MeshShadingEXT, "SPV_EXT_mesh_shader", std::nullopt, k1_4},
    {Capability::RayQueryKHR, "SPV_KHR_ray_query"},
    {Capability::RayTracingNV, "SPV_NV_ray_tracing"},
    {Capability::RayTracingKHR, "SPV_KHR_ray_tracing", std::nullopt, k1_4},
    {Capability::ComputeDerivativeGroupQuadsNV, "SPV_KHR_compute_shader_derivatives", std::nullopt,
     k1_0, "SPV_NV_compute_shader_derivatives"},
    {Capability::ComputeDerivativeGroupLinearNV, "SPV_KHR_compute_shader_derivatives", std::nullopt,
     k1_0, "SPV_NV_compute_shader_derivatives"},
    {kQuadControl, "SPV_KHR_quad_control"},
};

}  // namespace

void Sections::RequireFor(spv::Op op) { Require(CapabilityFor<spv::Op>(op, kOpcodeNeeds)); }

void Sections::RequireFor(ExecutionMode mode) {
  Require(CapabilityFor<ExecutionMode>(mode, kModeNeeds));
}

void Sections::Require(Capability capability) {
  if (capability == Capability::Shader || Has(capability)) return;
  capabilities_.push_back(capability);
  // The core's own are numbered from 0, and extensions' from here.
  if (capability < Capability::FragmentShadingRateKHR) return;
  const Extension* extension = std::ranges::find(kExtensions, capability, &Extension::capability);
  if (extension == std::end(kExtensions)) return;
  if (extension->core_since && version() >= *extension->core_since) return;
  if (version() < extension->least_version) {
    Error(Concat("this needs ", extension->name, ", and so SPIR-V 1.",
                 Index(extension->least_version), ": choose a later target environment"));
  }
  // The option that asks for the memory model also allows its extension.
  if (capability == Capability::VulkanMemoryModel) return RequireExtension(extension->name);
  const bool needs_older =
      !extension->older_name.empty() && !AllowsExtension(options_, extension->name);
  UseExtension(needs_older ? extension->older_name : extension->name);
}

bool Sections::Has(Capability capability) const {
  return std::ranges::find(capabilities_, capability) != capabilities_.end();
}

void Sections::UseExtension(std::string_view name) {
  if (!AllowsExtension(options_, name)) {
    Error(Concat("this needs the extension ", name, ", which '-fspv-extension' does not allow"));
  }
  RequireExtension(name);
}

void Sections::RequireExtension(std::string_view name) {
  if (std::ranges::find(extensions_, name) == extensions_.end()) extensions_.push_back(name);
}

}  // namespace umber::spirv::writer
