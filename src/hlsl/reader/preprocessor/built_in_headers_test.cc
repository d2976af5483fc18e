// Debian's SPIRV-Tools cannot read cooperative matrices, so this looks at the words.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using testing::_;
using testing::ElementsAre;

constexpr char kProduct[] = R"(
    #define M 16
    #include <vk/khr/cooperative_matrix.h>

    StructuredBuffer<int> weights;
    RWStructuredBuffer<float> results;
    groupshared int tile[256];

    [numthreads(32, 1, 1)]
    void main() {
      using A = vk::khr::CooperativeMatrixA<int, vk::ScopeSubgroup, M, 8>;
      using B = vk::khr::CooperativeMatrixB<int, vk::ScopeSubgroup, 8, 16>;
      using Sum = vk::khr::CooperativeMatrixAccumulator<int, vk::ScopeSubgroup, 16, 16>;
      A a = A::Load<vk::CooperativeMatrixLayoutRowMajorKHR>(weights, 4, 8);
      B b = B::Load<vk::CooperativeMatrixLayoutColumnMajorKHR>(vk::GetGroupSharedAddress(tile[16]), 8);
      Sum sum = cooperativeMatrixSaturatingMultiplyAdd(a, b * 3, Sum::Splat(1));
      sum.Set(sum.Get(0), Sum::GetLength() - 1);
      sum.cast<float>().CoherentStore<vk::CooperativeMatrixLayoutRowMajorKHR>(results, 0, 16);
    }
)";

// The operands of the last instruction with each opcode.
std::map<uint32_t, std::vector<uint32_t>> OperandsByOpcode(const std::string& bytes) {
  constexpr size_t kHeaderWords = 5;
  std::vector<uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  std::map<uint32_t, std::vector<uint32_t>> operands;
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
    operands[words[at] & 0xffff].assign(&words[at] + 1, &words[at] + (words[at] >> 16));
  }
  return operands;
}

TEST(HlslBuiltInHeadersTest, CooperativeMatricesHaveTheirOperandsAndMemoryModel) {
  const ReadResult read =
      Shader::ReadHlsl(kProduct, {.profile = "cs_6_6", .spirv = {.version = SpirvVersion::k1_6}});
  ASSERT_TRUE(read.shader) << FormatDiagnostics(read.diagnostics);
  auto operands = OperandsByOpcode(read.shader->Generate({}).bytes);
  EXPECT_THAT(operands[/*OpMemoryModel*/ 14], ElementsAre(/*Logical*/ 0, /*Vulkan*/ 3));
  EXPECT_THAT(operands[/*Load*/ 4457], ElementsAre(_, _, _, _, _, /*visible*/ 0x30, _));
  EXPECT_THAT(operands[/*Store*/ 4458], ElementsAre(_, _, _, _, /*available*/ 0x28, _));
  ASSERT_THAT(operands[/*MulAdd*/ 4459], ElementsAre(_, _, _, _, _, /*signed, saturating*/ 0x1f));
  EXPECT_THAT(operands[/*Length*/ 4460], ElementsAre(_, _, /*its type*/ operands[4459][0]));
  EXPECT_TRUE(operands.contains(/*OpConvertSToF*/ 111));
}

TEST(HlslBuiltInHeadersTest, CooperativeMatricesNeedSpirv16) {
  const ReadResult read = Shader::ReadHlsl(kProduct, {.profile = "cs_6_6"});
  ASSERT_FALSE(read.shader);
  EXPECT_THAT(read.diagnostics[0].message, testing::HasSubstr("need SPIR-V 1.6"));
}

}  // namespace
}  // namespace umber::hlsl::reader
