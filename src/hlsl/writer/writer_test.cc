// Shaders that are too large for expectation files: their output must stay short and shallow.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "base/concat.h"
#include "umber/umber.h"

namespace umber::hlsl::writer {
namespace {

using testing::HasSubstr;

constexpr std::string_view kBuffer = "@group(0) @binding(0) var<storage, read_write> n: u32;\n";
constexpr std::string_view kEntry = "@compute @workgroup_size(1) fn main() ";

class WriterTest : public testing::TestWithParam<Format> {
 protected:
  static std::string Translate(const std::string& source) {
    const ReadResult read = Shader::ReadWgsl(source);
    EXPECT_EQ(FormatDiagnostics(read.diagnostics), "");
    if (!read.shader) return {};
    const Output output = read.shader->Generate({.format = GetParam()});
    EXPECT_EQ(FormatDiagnostics(output.diagnostics), "");
    return output.bytes;
  }
};

int DeepestBracket(std::string_view text) {
  int depth = 0;
  int deepest = 0;
  for (const char c : text) {
    if (c == '(' || c == '{' || c == '[') deepest = std::max(deepest, ++depth);
    if (c == ')' || c == '}' || c == ']') --depth;
  }
  return deepest;
}

TEST_P(WriterTest, KeepsALongElseIfChainFlat) {
  std::string chain = "if n == 0 { n = 1; }";
  for (int i = 1; i < 5000; ++i) chain += Concat(" else if n == ", i, " { n = 0; }");
  const std::string text = Translate(Concat(kBuffer, kEntry, "{", chain, "}"));
  EXPECT_THAT(text, HasSubstr("\n  } else if (n.Load(0u) == 4999u) {\n"));
  EXPECT_LT(DeepestBracket(text), 5);
}

TEST_P(WriterTest, CutsALongExpressionIntoShallowOnes) {
  std::string sum = "n";
  for (int i = 0; i < 20000; ++i) sum += " ^ n";
  const std::string text = Translate(Concat(kBuffer, kEntry, "{ n = ", sum, "; }"));
  EXPECT_EQ(std::ranges::count(text, '^'), 20000);
  EXPECT_LT(DeepestBracket(text), 128);
}

TEST_P(WriterTest, PrintsAConstantsSharedPartsOnce) {
  std::string constants = "const c0 = array(1u, 2u);\n";
  std::string element = "c24";
  for (int i = 1; i <= 24; ++i) {
    constants += Concat("const c", i, " = array(c", i - 1, ", c", i - 1, ");\n");
    element += "[n]";
  }
  const std::string text =
      Translate(Concat(kBuffer, constants, kEntry, "{ n = ", element, "[n]; }"));
  EXPECT_THAT(text, HasSubstr("{1u, 2u}"));
  EXPECT_LT(text.size(), 8000);
}

TEST_P(WriterTest, CopiesAHugeArrayInALoop) {
  const std::string text = Translate(
      Concat("@group(0) @binding(0) var<storage, read_write> all: array<mat4x4f, 1000000>;\n",
             kEntry, "{ all = array<mat4x4f, 1000000>(); }"));
  EXPECT_THAT(text, HasSubstr("< 1000000u"));
  EXPECT_LT(text.size(), 1000);
}

INSTANTIATE_TEST_SUITE_P(, WriterTest, testing::Values(Format::kHlsl, Format::kHlslFxc));

}  // namespace
}  // namespace umber::hlsl::writer
