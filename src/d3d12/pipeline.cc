// The root signature, and what owns every description.
#include <map>
#include <tuple>
#include <utility>

#include "d3d12/stage.h"

namespace umber::d3d12 {
namespace {

using Ranges = std::vector<D3D12_DESCRIPTOR_RANGE1>;

D3D12_SHADER_VISIBILITY VisibilityOf(ShaderStage stage) {
  if (stage == ShaderStage::kCompute) return D3D12_SHADER_VISIBILITY_ALL;
  return stage == ShaderStage::kVertex ? D3D12_SHADER_VISIBILITY_VERTEX
                                       : D3D12_SHADER_VISIBILITY_PIXEL;
}

// Samplers are in a heap of their own, and nothing can follow an array of any length.
std::vector<Ranges> SortIntoTables(std::span<const D3D12_SHADER_INPUT_BIND_DESC> bindings) {
  std::map<std::tuple<UINT, bool, size_t>, Ranges> by_key;
  size_t unbounded_arrays = 0;
  for (const D3D12_SHADER_INPUT_BIND_DESC& binding : bindings) {
    const bool is_sampler = binding.Type == D3D_SIT_SAMPLER;
    const bool is_unbounded = binding.BindCount == 0;
    // As in version 1.0, the application promises nothing.
    D3D12_DESCRIPTOR_RANGE_FLAGS flags = D3D12_DESCRIPTOR_RANGE_FLAG_DESCRIPTORS_VOLATILE;
    if (!is_sampler) flags |= D3D12_DESCRIPTOR_RANGE_FLAG_DATA_VOLATILE;
    by_key[{binding.Space, is_sampler, is_unbounded ? ++unbounded_arrays : 0}].push_back({
        .RangeType = RangeTypeOf(binding.Type),
        .NumDescriptors = is_unbounded ? ~UINT{0} : binding.BindCount,
        .BaseShaderRegister = binding.BindPoint,
        .RegisterSpace = binding.Space,
        .Flags = flags,
        .OffsetInDescriptorsFromTableStart = D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND,
    });
  }
  std::vector<Ranges> tables;
  tables.reserve(by_key.size());
  for (auto& [key, ranges] : by_key) tables.push_back(std::move(ranges));
  return tables;
}

bool IsPipeline(std::span<const Reflection> stages) {
  std::map<ShaderStage, size_t> counts;
  for (const Reflection& stage : stages) {
    if (stage.entry_points.size() != 1) return false;
    ++counts[stage.entry_points.front().stage];
  }
  if (counts[ShaderStage::kCompute] != 0) return stages.size() == 1;
  const size_t fragment = counts[ShaderStage::kFragment];
  return counts[ShaderStage::kVertex] == 1 && fragment <= 1 && stages.size() == 1 + fragment;
}

DescribeResult Failure(Problems problems) {
  DescribeResult result = {Status::kBadInput};
  for (std::string& problem : problems) {
    result.diagnostics.push_back({.message = std::move(problem), .location = {.file = "umber"}});
  }
  return result;
}

}  // namespace

struct Pipeline::Data {
  void AddStage(const Reflection& stage, const HlslOptions& options, Problems& problems);

  // What the descriptions point into.
  std::vector<Reflection> stages;
  std::deque<std::string> semantic_names;
  std::deque<Ranges> tables;

  std::vector<StageBindings> bindings;
  std::vector<D3D12_INPUT_ELEMENT_DESC> inputs;
  std::vector<D3D12_ROOT_PARAMETER1> parameters;
  uint64_t root_words = 0;
  D3D12_VERSIONED_ROOT_SIGNATURE_DESC root_signature = {};
};

void Pipeline::Data::AddStage(const Reflection& stage, const HlslOptions& options,
                              Problems& problems) {
  const ShaderStage kind = stage.entry_points.front().stage;
  if (kind == ShaderStage::kVertex) inputs = DescribeVertexInputs(stage, semantic_names, problems);
  const StageBindings& own = bindings.emplace_back(DescribeBindings(stage, options, problems));
  for (const RootConstants& root : own.root_constants) {
    parameters.push_back({.ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS,
                          .Constants = root.constants,
                          .ShaderVisibility = VisibilityOf(kind)});
    root_words += root.constants.Num32BitValues;
  }
  for (Ranges& ranges : SortIntoTables(own.in_tables())) {
    const Ranges& kept = tables.emplace_back(std::move(ranges));
    parameters.push_back({.ParameterType = D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE,
                          .DescriptorTable = {static_cast<UINT>(kept.size()), kept.data()},
                          .ShaderVisibility = VisibilityOf(kind)});
    ++root_words;
  }
}

Pipeline::Pipeline(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

DescribeResult Pipeline::Describe(std::span<const Reflection> stages, const HlslOptions& options) {
  if (!IsPipeline(stages)) {
    return Failure({"a pipeline is a compute shader, or a vertex and perhaps a fragment shader"});
  }
  auto data = std::make_shared<Data>();
  data->stages.assign(stages.begin(), stages.end());
  Problems problems;
  for (const Reflection& stage : data->stages) data->AddStage(stage, options, problems);
  if (data->root_words > D3D12_MAX_ROOT_COST) {
    problems.push_back("the root signature needs " + std::to_string(data->root_words) +
                       " words, and has room for " + std::to_string(D3D12_MAX_ROOT_COST));
  }
  if (!problems.empty()) return Failure(std::move(problems));

  data->root_signature.Version = D3D_ROOT_SIGNATURE_VERSION_1_1;
  data->root_signature.Desc_1_1 = {
      .NumParameters = static_cast<UINT>(data->parameters.size()),
      .pParameters = data->parameters.data(),
      .Flags = data->inputs.empty() ? D3D12_ROOT_SIGNATURE_FLAG_NONE
                                    : D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
  return {Status::kOk, Pipeline(std::move(data))};
}

const D3D12_VERSIONED_ROOT_SIGNATURE_DESC& Pipeline::root_signature() const {
  return data_->root_signature;
}

D3D12_INPUT_LAYOUT_DESC Pipeline::input_layout() const {
  return {data_->inputs.data(), static_cast<UINT>(data_->inputs.size())};
}

std::span<const D3D12_SHADER_INPUT_BIND_DESC> Pipeline::bindings(size_t stage) const {
  return data_->bindings[stage].all;
}

}  // namespace umber::d3d12
