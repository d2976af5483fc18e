// Resources and root constants, as the HLSL writer declares them.
#include <algorithm>
#include <array>
#include <initializer_list>
#include <string_view>

#include "d3d12/stage.h"

namespace umber::d3d12 {
namespace {

using BindDesc = D3D12_SHADER_INPUT_BIND_DESC;
using Dimension = TextureInfo::Dimension;

constexpr UINT kImmediateRegister = 0;
constexpr UINT kRootConstantRegister = 1;
constexpr UINT kBufferSizesRegister = 2;
constexpr UINT kNotMultisampled = ~UINT{0};

D3D_SRV_DIMENSION DimensionOf(const ResourceBinding& binding) {
  // By Dimension.
  constexpr D3D_SRV_DIMENSION kDimensions[] = {
      D3D_SRV_DIMENSION_TEXTURE1D,       D3D_SRV_DIMENSION_TEXTURE1DARRAY,
      D3D_SRV_DIMENSION_TEXTURE2D,       D3D_SRV_DIMENSION_TEXTURE2DARRAY,
      D3D_SRV_DIMENSION_TEXTURE3D,       D3D_SRV_DIMENSION_TEXTURECUBE,
      D3D_SRV_DIMENSION_TEXTURECUBEARRAY};
  if (binding.kind == ResourceKind::kTexelBuffer ||
      binding.kind == ResourceKind::kStorageTexelBuffer) {
    return D3D_SRV_DIMENSION_BUFFER;
  }
  const TextureInfo& texture = *binding.texture;
  if (!texture.multisampled) return kDimensions[static_cast<size_t>(texture.dimension)];
  return texture.dimension == Dimension::k2dArray ? D3D_SRV_DIMENSION_TEXTURE2DMSARRAY
                                                  : D3D_SRV_DIMENSION_TEXTURE2DMS;
}

D3D_RESOURCE_RETURN_TYPE ReturnTypeOf(const TextureInfo& texture, bool is_writable) {
  if (is_writable && texture.format.ends_with("snorm")) return D3D_RETURN_TYPE_SNORM;
  if (is_writable && texture.format.ends_with("unorm")) return D3D_RETURN_TYPE_UNORM;
  if (texture.sample_type == TextureInfo::SampleType::kSint) return D3D_RETURN_TYPE_SINT;
  if (texture.sample_type == TextureInfo::SampleType::kUint) return D3D_RETURN_TYPE_UINT;
  return D3D_RETURN_TYPE_FLOAT;
}

void DescribeTexture(const ResourceBinding& binding, BindDesc& desc) {
  const bool is_writable = binding.access != ResourceAccess::kRead;
  desc.Type = is_writable ? D3D_SIT_UAV_RWTYPED : D3D_SIT_TEXTURE;
  desc.ReturnType = ReturnTypeOf(*binding.texture, is_writable);
  desc.Dimension = DimensionOf(binding);
  desc.NumSamples = binding.texture->multisampled ? 0 : kNotMultisampled;
}

D3D_SHADER_INPUT_TYPE StorageTypeOf(const ResourceBinding& binding) {
  const bool is_writable = binding.access != ResourceAccess::kRead;
  switch (binding.buffer_class) {
    case BufferClass::kTexture: return D3D_SIT_TBUFFER;
    case BufferClass::kAppend: return D3D_SIT_UAV_APPEND_STRUCTURED;
    case BufferClass::kConsume: return D3D_SIT_UAV_CONSUME_STRUCTURED;
    case BufferClass::kStructured:
      if (binding.uses_counter) return D3D_SIT_UAV_RWSTRUCTURED_WITH_COUNTER;
      return is_writable ? D3D_SIT_UAV_RWSTRUCTURED : D3D_SIT_STRUCTURED;
    default: return is_writable ? D3D_SIT_UAV_RWBYTEADDRESS : D3D_SIT_BYTEADDRESS;
  }
}

void DescribeStorage(const ResourceBinding& binding, const DataType& contents, BindDesc& desc) {
  desc.Type = StorageTypeOf(binding);
  if (desc.Type == D3D_SIT_TBUFFER) return;
  desc.ReturnType = D3D_RETURN_TYPE_MIXED;
  desc.Dimension = D3D_SRV_DIMENSION_BUFFER;
  const bool is_raw = desc.Type == D3D_SIT_BYTEADDRESS || desc.Type == D3D_SIT_UAV_RWBYTEADDRESS;
  desc.NumSamples = is_raw ? 0 : contents.stride;
}

BindDesc AtSlot(const char* name, D3D_SHADER_INPUT_TYPE type, ResourceSlot slot, UINT count) {
  return {.Name = name,
          .Type = type,
          .BindPoint = slot.binding,
          .BindCount = count,
          .Space = slot.group};
}

BindDesc Describe(const ResourceBinding& binding, const Reflection& stage, Problems& problems) {
  BindDesc desc = AtSlot(binding.name.c_str(), D3D_SIT_CBUFFER, binding.slot, binding.count);
  if (binding.slot.binding == ResourceSlot::kUnassigned) {
    problems.push_back("'" + binding.name + "' needs a register: the compiler would choose one");
  }
  switch (binding.kind) {
    case ResourceKind::kUniformBuffer: break;
    case ResourceKind::kStorageBuffer:
      DescribeStorage(binding, stage.types[*binding.type], desc);
      break;
    case ResourceKind::kSampler: desc.Type = D3D_SIT_SAMPLER; break;
    case ResourceKind::kComparisonSampler:
      desc.Type = D3D_SIT_SAMPLER;
      desc.uFlags = D3D_SIF_COMPARISON_SAMPLER;
      break;
    case ResourceKind::kAccelerationStructure: desc.Type = D3D_SIT_RTACCELERATIONSTRUCTURE; break;
    case ResourceKind::kCombinedTexture:
    case ResourceKind::kInputAttachment:
    case ResourceKind::kOpaque:
      problems.push_back("'" + binding.name + "' is a resource that only Vulkan has");
      break;
    default: DescribeTexture(binding, desc); break;
  }
  return desc;
}

bool ReadsAny(const EntryPointReflection& entry, std::initializer_list<std::string_view> builtins) {
  return std::ranges::any_of(entry.inputs, [&](const StageVariable& input) {
    return input.semantic.empty() && std::ranges::count(builtins, input.builtin) != 0;
  });
}

std::vector<RootConstants> FindRootConstants(const EntryPointReflection& entry,
                                             const HlslOptions& options) {
  const UINT space = options.root_constant_space;
  std::vector<RootConstants> found;
  if (entry.immediate_data) {
    const UINT words = (entry.immediate_data->size + 3) / 4;
    found.push_back({entry.immediate_data->name.c_str(), {kImmediateRegister, space, words}});
  }
  if (ReadsAny(entry, {"num_workgroups", "workgroup_index", "global_invocation_index"})) {
    found.push_back({"num_workgroups", {kRootConstantRegister, space, 3}});
  }
  if (options.offset_draw_indices && ReadsAny(entry, {"vertex_index", "instance_index"})) {
    found.push_back({"draw_offsets", {kRootConstantRegister, space, 2}});
  }
  if (const auto words = static_cast<UINT>(options.sized_buffers.size()); words != 0) {
    found.push_back({"buffer_sizes", {kBufferSizesRegister, space, words}});
  }
  return found;
}

}  // namespace

D3D12_DESCRIPTOR_RANGE_TYPE RangeTypeOf(D3D_SHADER_INPUT_TYPE type) {
  switch (type) {
    case D3D_SIT_CBUFFER: return D3D12_DESCRIPTOR_RANGE_TYPE_CBV;
    case D3D_SIT_SAMPLER: return D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER;
    case D3D_SIT_TBUFFER:
    case D3D_SIT_TEXTURE:
    case D3D_SIT_STRUCTURED:
    case D3D_SIT_BYTEADDRESS:
    case D3D_SIT_RTACCELERATIONSTRUCTURE: return D3D12_DESCRIPTOR_RANGE_TYPE_SRV;
    default: return D3D12_DESCRIPTOR_RANGE_TYPE_UAV;
  }
}

StageBindings DescribeBindings(const Reflection& stage, const HlslOptions& options,
                               Problems& problems) {
  const EntryPointReflection& entry = stage.entry_points.front();
  StageBindings bindings = {.root_constants = FindRootConstants(entry, options)};
  for (const ResourceBinding& binding : entry.bindings) {
    BindDesc desc = Describe(binding, stage, problems);
    bindings.all.push_back(desc);
    if (!binding.second_plane) continue;
    desc.Name = "plane1";
    desc.BindPoint = binding.second_plane->binding;
    desc.Space = binding.second_plane->group;
    bindings.all.push_back(desc);
    bindings.all.push_back(AtSlot("external_parameters", D3D_SIT_CBUFFER, *binding.parameters, 1));
  }
  for (const auto& [name, constants] : bindings.root_constants) {
    bindings.all.push_back(
        AtSlot(name, D3D_SIT_CBUFFER, {constants.RegisterSpace, constants.ShaderRegister}, 1));
  }
  std::array<UINT, D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER + 1> next_ids = {};
  for (BindDesc& desc : bindings.all) desc.uID = next_ids[RangeTypeOf(desc.Type)]++;
  return bindings;
}

}  // namespace umber::d3d12
