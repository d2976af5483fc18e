#include "spirv/writer/extensions.h"

#include "spirv/writer/newer_spirv.h"

namespace umber::spirv::writer {
namespace {

using spv::Capability;
using enum SpirvVersion;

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

const Extension* FindExtension(Capability capability) {
  // The core's own are numbered from 0, and extensions' from here.
  if (capability < Capability::FragmentShadingRateKHR) return nullptr;
  for (const Extension& extension : kExtensions) {
    if (extension.capability == capability) return &extension;
  }
  return nullptr;
}

}  // namespace umber::spirv::writer
