// One shader that is read from HLSL generates both SPIR-V and HLSL, under either ABI.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "spirv/tools/spirv_tools.h"
#include "umber/hlsl.h"
#include "umber/reflection.h"

namespace umber {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// The output, or else the diagnostics.
std::string Generate(const std::string& source, const HlslReadOptions& options, Format format) {
  const ReadResult read = Shader::ReadHlsl(source, options);
  if (!read.shader) return "reading: " + FormatDiagnostics(read.diagnostics);
  const Output output = read.shader->Generate({.format = format, .validate_ir = true});
  return output.status == Status::kOk ? output.bytes : FormatDiagnostics(output.diagnostics);
}

class HlslAbiTest : public testing::TestWithParam<bool> {
 protected:
  static HlslReadOptions Options(const char* profile) {
    return {.profile = profile, .for_spirv = GetParam()};
  }
};

constexpr const char* kVertexShader = R"(
  cbuffer View : register(b0) { float4x4 projection; float4 plane; };
  Texture2D<float> heights;
  struct Out { float4 position : SV_Position; float2 clip : SV_ClipDistance0; centroid float2 uv : UV; };
  Out main(float3 corner : CORNER, float unread : UNREAD, row_major float3x3 turn : TURN, uint index : SV_VertexID) {
    Out result = {mul(projection, float4(mul(turn, corner), 1)), plane.xy, heights[index.xx].xx};
    return result;
  }
)";

TEST_P(HlslAbiTest, OneShaderGeneratesBothFormats) {
  const ReadResult read = Shader::ReadHlsl(kVertexShader, Options("vs_6_0"));
  ASSERT_TRUE(read.shader) << FormatDiagnostics(read.diagnostics);
  EXPECT_EQ(spirv::tools::ValidateSpirv(read.shader->Generate({}).bytes, {}), "");

  const std::string text = read.shader->Generate({.format = Format::kHlsl}).bytes;
  EXPECT_THAT(text, AllOf(HasSubstr("float3 corner : CORNER,\n    float unread : UNREAD,\n"),
                          HasSubstr("row_major float3x3 turn : TURN"),
                          HasSubstr("float2 clip : SV_ClipDistance0;"),
                          HasSubstr("centroid float2 uv : UV;")));
  EXPECT_EQ(spirv::tools::ValidateSpirv(Generate(text, {.profile = "vs_6_0"}, Format::kSpirv), {}),
            "");
}

TEST_P(HlslAbiTest, ReflectionFollowsTheFormat) {
  const ReadResult read = Shader::ReadHlsl(kVertexShader, Options("vs_6_0"));
  ASSERT_TRUE(read.shader);
  const EntryPointReflection spirv = read.shader->Reflect({}).reflection.entry_points.at(0);
  EXPECT_EQ(spirv.outputs.at(2).name, "out.var.UV");
  EXPECT_EQ(spirv.outputs.at(2).location, 0U);
  EXPECT_EQ(spirv.bindings.at(1).slot.binding, 1U);

  const EntryPointReflection hlsl =
      read.shader->Reflect({.format = Format::kHlsl}).reflection.entry_points.at(0);
  EXPECT_EQ(hlsl.inputs.size(), 4U);
  EXPECT_EQ(hlsl.outputs.at(2).name, "uv");
  EXPECT_EQ(hlsl.outputs.at(2).semantic, "UV");
  EXPECT_EQ(hlsl.outputs.at(2).location, std::nullopt);
}

TEST_P(HlslAbiTest, CountersWavesAndOrderedViewsSuitBothFormats) {
  constexpr const char* kSource = R"(
    AppendStructuredBuffer<float2> seen : register(u0);
    RasterizerOrderedByteAddressBuffer last : register(u1);
    float main(float2 uv : UV, uint lane : LANE) : SV_Target {
      seen.Append(uv);
      last.Store(0, IsHelperLane());
      return QuadReadLaneAt(uv.x, lane);
    }
  )";
  HlslReadOptions options = Options("ps_6_6");
  options.spirv.version = SpirvVersion::k1_3;
  EXPECT_EQ(spirv::tools::ValidateSpirv(Generate(kSource, options, Format::kSpirv), {}), "");
  options.spirv.version = SpirvVersion::k1_0;
  EXPECT_THAT(Generate(kSource, options, Format::kSpirv), HasSubstr("needs Vulkan 1.1"));
  const ReadResult read = Shader::ReadHlsl(kSource, options);
  ASSERT_TRUE(read.shader);
  GenerateOptions as_hlsl = {.format = Format::kHlsl};
  as_hlsl.hlsl.shader_model = HlslShaderModel::k6_6;
  EXPECT_THAT(read.shader->Generate(as_hlsl).bytes,
              AllOf(HasSubstr("seen.Append("), HasSubstr("RasterizerOrderedByteAddressBuffer last"),
                    HasSubstr("IsHelperLane()"), HasSubstr("QuadReadLaneAt(uv.x, lane)")));
}

TEST_P(HlslAbiTest, VulkansConventionsStayOutOfHlsl) {
  HlslReadOptions options = Options("vs_6_0");
  const std::string plain = Generate(kVertexShader, options, Format::kHlsl);
  options.vulkan.invert_y = options.vulkan.subtract_base_vertex = true;
  EXPECT_THAT(plain, HasSubstr("Outputs main("));
  EXPECT_EQ(Generate(kVertexShader, options, Format::kHlsl), plain);
}

INSTANTIATE_TEST_SUITE_P(Abi, HlslAbiTest, testing::Bool());

TEST(HlslObstacleTest, WhatOneFormatLacksStopsOnlyThatFormat) {
  constexpr const char* kHeap =
      "float4 main() : SV_Target { Buffer<float4> b = ResourceDescriptorHeap[1]; return b[0]; }";
  const HlslReadOptions vulkan = {.profile = "ps_6_6"};
  EXPECT_EQ(spirv::tools::ValidateSpirv(Generate(kHeap, vulkan, Format::kSpirv), {}), "");
  EXPECT_THAT(
      Generate(kHeap, vulkan, Format::kHlsl),
      AllOf(HasSubstr(":1:"), HasSubstr("descriptor heap as HLSL"), Not(HasSubstr("reading"))));

  constexpr const char* kPointer = R"(
    struct Node { float4 color; }; struct Root { vk::BufferPointer<Node> node; };
    [[vk::push_constant]] Root root;
    float4 main() : SV_Target { return root.node.Get().color; }
  )";
  EXPECT_THAT(Generate(kPointer, vulkan, Format::kHlsl), HasSubstr("no buffer addresses"));

  constexpr const char* kOpenSize =
      "[[vk::constant_id(0)]] const uint n = 1; [numthreads(n, 1, 1)] void main() {}";
  EXPECT_THAT(Generate(kOpenSize, {.profile = "cs_6_0", .for_spirv = true}, Format::kHlsl),
              HasSubstr("no specialization constants"));

  constexpr const char* kDoubles =
      "Texture2D<double> t; float main() : SV_Target { return t[uint2(0, 0)]; }";
  const HlslReadOptions direct3d = {.profile = "ps_6_0", .for_spirv = false};
  EXPECT_THAT(Generate(kDoubles, direct3d, Format::kHlsl), HasSubstr("Texture2D<double"));
  EXPECT_THAT(Generate(kDoubles, direct3d, Format::kSpirv),
              AllOf(HasSubstr("floats must have 32 bits"), Not(HasSubstr("reading"))));
}

}  // namespace

}  // namespace umber
