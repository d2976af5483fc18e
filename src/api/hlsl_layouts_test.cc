// HLSL that was read for Vulkan is written with Vulkan's offsets, or refused.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "umber/hlsl.h"

namespace umber {
namespace {

// The HLSL, or else the diagnostics.
std::string WriteWithVulkanLayout(const std::string& declarations, const std::string& value,
                                  BufferLayout layout = BufferLayout::kRelaxed) {
  HlslReadOptions options = {.profile = "ps_6_0"};
  options.vulkan.layout = layout;
  const ReadResult read = Shader::ReadHlsl(
      declarations + " float main() : SV_Target { return " + value + "; }", options);
  if (!read.shader) return "it cannot be read";
  const Output output = read.shader->Generate({.format = Format::kHlsl, .validate_ir = true});
  return output.bytes + FormatDiagnostics(output.diagnostics);
}

TEST(HlslLayoutsTest, ABlockStatesTheOffsetsThatDiffer) {
  EXPECT_THAT(WriteWithVulkanLayout("cbuffer C { float list[2]; float last; };", "last"),
              testing::HasSubstr("float last : packoffset(c2);"));
  EXPECT_THAT(WriteWithVulkanLayout("cbuffer C { float3 tint; float last; };", "last"),
              testing::HasSubstr("float last;"));
}

TEST(HlslLayoutsTest, WhatCannotBeStatedIsRefused) {
  const auto refused = testing::HasSubstr("has a layout that has no equivalent in Direct3D");
  EXPECT_THAT(WriteWithVulkanLayout("StructuredBuffer<float3> b;", "b[1].x"), refused);
  EXPECT_THAT(
      WriteWithVulkanLayout("struct S { float a[2]; float z; }; ConstantBuffer<S> b;", "b.z"),
      refused);
  EXPECT_THAT(
      WriteWithVulkanLayout("cbuffer C { float2 a; float3 z; };", "z.x", BufferLayout::kScalar),
      refused);
  EXPECT_THAT(WriteWithVulkanLayout("StructuredBuffer<float3> b;", "b[1].x", BufferLayout::kScalar),
              testing::HasSubstr("StructuredBuffer<float3> b"));
}

TEST(HlslLayoutsTest, PushConstantsAreReadFromRows) {
  const std::string block =
      "struct P { float3 a; float2 across; double wide; }; [[vk::push_constant]] P p;";
  EXPECT_THAT(WriteWithVulkanLayout(block, "dot(p.across, 1)", BufferLayout::kScalar),
              testing::HasSubstr("asfloat(uint2(p[0u].w, p[1u].x))"));
  EXPECT_THAT(WriteWithVulkanLayout(block, "(float)p.wide", BufferLayout::kScalar),
              testing::AllOf(testing::HasSubstr("p[1u].zw"), testing::HasSubstr("asdouble(")));
}

}  // namespace
}  // namespace umber
