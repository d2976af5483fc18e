#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "umber/d3d12.h"
#include "umber/hlsl.h"

namespace umber::d3d12 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kRegisterClasses[] = "tubs";  // By range type.

std::string RegisterName(char register_class, UINT number, UINT space) {
  return std::string(1, register_class) + std::to_string(number) + "," + std::to_string(space);
}

// The registers that the text declares.
std::vector<std::string> WrittenRegisters(const std::string& text) {
  constexpr std::string_view kKeyword = "register(";
  std::vector<std::string> names;
  for (size_t at = 0; (at = text.find(kKeyword, at)) != std::string::npos;) {
    at += kKeyword.size();
    const std::string inside = text.substr(at, text.find(')', at) - at);
    const size_t space = inside.find("space");
    names.push_back(
        RegisterName(inside[0], std::stoi(inside.substr(1)),
                     space != std::string::npos ? std::stoi(inside.substr(space + 5)) : 0));
  }
  return names;
}

std::vector<std::string> RootRegisters(const Pipeline& pipeline, D3D12_SHADER_VISIBILITY stage) {
  const D3D12_ROOT_SIGNATURE_DESC1& root = pipeline.root_signature().Desc_1_1;
  std::vector<std::string> names;
  for (const D3D12_ROOT_PARAMETER1& each : std::span(root.pParameters, root.NumParameters)) {
    if (each.ShaderVisibility != stage) continue;
    if (each.ParameterType == D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS) {
      names.push_back(
          RegisterName('b', each.Constants.ShaderRegister, each.Constants.RegisterSpace));
      continue;
    }
    const D3D12_ROOT_DESCRIPTOR_TABLE1& table = each.DescriptorTable;
    for (const auto& range : std::span(table.pDescriptorRanges, table.NumDescriptorRanges)) {
      names.push_back(RegisterName(kRegisterClasses[range.RangeType], range.BaseShaderRegister,
                                   range.RegisterSpace));
    }
  }
  return names;
}

class Direct3dTest : public testing::Test {
 protected:
  void Add(const ReadResult& read, const char* entry_point) {
    ASSERT_TRUE(read.shader) << FormatDiagnostics(read.diagnostics);
    const GenerateOptions options = {
        .format = Format::kHlsl, .entry_point = entry_point, .hlsl = options_};
    stages_.push_back(read.shader->Reflect(options).reflection);
    texts_.push_back(read.shader->Generate(options).bytes);
    ASSERT_NE(texts_.back(), "");
  }

  Pipeline Describe() {
    const DescribeResult result = Pipeline::Describe(stages_, options_);
    EXPECT_EQ(FormatDiagnostics(result.diagnostics), "");
    return result.pipeline.value();
  }

  void ExpectSameRegisters(const Pipeline& pipeline, size_t stage, D3D12_SHADER_VISIBILITY seen) {
    EXPECT_THAT(RootRegisters(pipeline, seen),
                testing::UnorderedElementsAreArray(WrittenRegisters(texts_[stage])));
  }

  HlslOptions options_ = {.root_constant_space = 9, .offset_draw_indices = true};
  std::vector<Reflection> stages_;
  std::vector<std::string> texts_;
};

std::vector<std::string> Attributes(const Pipeline& pipeline) {
  const D3D12_INPUT_LAYOUT_DESC layout = pipeline.input_layout();
  std::vector<std::string> names;
  for (const auto& each : std::span(layout.pInputElementDescs, layout.NumElements)) {
    names.push_back(std::string(each.SemanticName) + " " + std::to_string(each.SemanticIndex));
  }
  return names;
}

std::vector<D3D_SHADER_INPUT_TYPE> TypesOf(const Pipeline& pipeline, size_t stage) {
  std::vector<D3D_SHADER_INPUT_TYPE> types;
  for (const auto& binding : pipeline.bindings(stage)) types.push_back(binding.Type);
  return types;
}

TEST_F(Direct3dTest, MatchesADrawFromWgsl) {
  const ReadResult read = Shader::ReadWgsl(R"(
    @group(0) @binding(0) var<uniform> view: mat4x4f;
    @group(1) @binding(0) var video: texture_external;
    @group(1) @binding(1) var linear: sampler;
    var<immediate> tint: vec3f;
    @vertex fn place(@location(4) at: vec3f, @builtin(vertex_index) i: u32, @location(1) id: u32)
        -> @builtin(position) vec4f { return view * vec4f(at, f32(i + id)); }
    @fragment fn shade() -> @location(0) vec4f {
      return textureSampleBaseClampToEdge(video, linear, tint.xy);
    })");
  Add(read, "place");
  Add(read, "shade");
  const Pipeline pipeline = Describe();
  ExpectSameRegisters(pipeline, 0, D3D12_SHADER_VISIBILITY_VERTEX);
  ExpectSameRegisters(pipeline, 1, D3D12_SHADER_VISIBILITY_PIXEL);
  ASSERT_THAT(Attributes(pipeline), ElementsAre("TEXCOORD 4", "TEXCOORD 1"));
  EXPECT_EQ(pipeline.input_layout().pInputElementDescs[0].Format, DXGI_FORMAT_R32G32B32_FLOAT);
  const D3D12_ROOT_SIGNATURE_DESC1& root = pipeline.root_signature().Desc_1_1;
  // Each stage has its constants and a table, and the sampler a table of its own.
  ASSERT_EQ(root.NumParameters, 5U);
  EXPECT_EQ(root.pParameters[0].Constants.Num32BitValues, 2U);
  EXPECT_EQ(root.pParameters[2].Constants.Num32BitValues, 3U);
  EXPECT_EQ(root.Flags, D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT);
}

TEST_F(Direct3dTest, MatchesADispatchFromWgsl) {
  Add(Shader::ReadWgsl(R"(
    @group(0) @binding(0) var<storage> a: array<u32>;
    @group(0) @binding(1) var<storage, read_write> b: u32;
    @group(0) @binding(2) var c: texture_storage_3d<rgba8unorm, write>;
    @group(0) @binding(3) var d: texture_storage_2d<r32uint, read>;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) n: vec3u) {
      b = a[n.x]; _ = c; _ = d;
    })"),
      "main");
  const Pipeline pipeline = Describe();
  ExpectSameRegisters(pipeline, 0, D3D12_SHADER_VISIBILITY_ALL);
  ASSERT_THAT(TypesOf(pipeline, 0),
              ElementsAre(D3D_SIT_BYTEADDRESS, D3D_SIT_UAV_RWBYTEADDRESS, D3D_SIT_UAV_RWTYPED,
                          D3D_SIT_TEXTURE, D3D_SIT_CBUFFER));
  EXPECT_EQ(pipeline.bindings(0)[2].ReturnType, D3D_RETURN_TYPE_UNORM);
  EXPECT_EQ(pipeline.bindings(0)[2].Dimension, D3D_SRV_DIMENSION_TEXTURE3D);
}

TEST_F(Direct3dTest, MatchesHlsl) {
  Add(Shader::ReadHlsl(R"(
    StructuredBuffer<float3> points : register(t0);
    RWStructuredBuffer<uint> counted : register(u1);
    Texture2D maps[] : register(t2);
    float4 main(float2 uv[2] : UV3, uint id : SV_VertexID, float4 at : Position) : SV_Position {
      return at * points[counted.IncrementCounter()].x + maps[id][uv[1]];
    })",
                       {.profile = "vs_6_0", .for_spirv = false}),
      "main");
  const Pipeline pipeline = Describe();
  ExpectSameRegisters(pipeline, 0, D3D12_SHADER_VISIBILITY_VERTEX);
  EXPECT_THAT(Attributes(pipeline), ElementsAre("UV 3", "UV 4", "Position 0"));
  ASSERT_THAT(
      TypesOf(pipeline, 0),
      ElementsAre(D3D_SIT_STRUCTURED, D3D_SIT_UAV_RWSTRUCTURED_WITH_COUNTER, D3D_SIT_TEXTURE));
  EXPECT_EQ(pipeline.bindings(0)[0].NumSamples, 12U);
  EXPECT_EQ(pipeline.root_signature().Desc_1_1.NumParameters, 2U);
}

TEST_F(Direct3dTest, RefusesWhatItCannotDescribe) {
  EXPECT_THAT(FormatDiagnostics(Pipeline::Describe({}).diagnostics), HasSubstr("a pipeline is"));
  Add(Shader::ReadHlsl(
          "Texture2D t; float4 main(float4x4 m : M) : SV_Position { return t[m[0].xy]; }",
          {.profile = "vs_6_0", .for_spirv = false}),
      "main");
  const DescribeResult result = Pipeline::Describe(stages_);
  EXPECT_FALSE(result.pipeline);
  EXPECT_THAT(FormatDiagnostics(result.diagnostics),
              testing::AllOf(HasSubstr("'t' needs a register"), HasSubstr("not implemented")));
}

}  // namespace
}  // namespace umber::d3d12
