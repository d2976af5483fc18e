// Lowerings that lavapipe cannot run, or whose absence changes none of its results. Other drivers
// depend on them, so each is looked for in the SPIR-V.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "spirv/tools/spirv_tools.h"
#include "umber/umber.h"

namespace umber::test {
namespace {

void ExpectInSpirv(const std::string& source, const std::vector<std::string>& parts) {
  const ReadResult read = Shader::ReadWgsl(source);
  ASSERT_TRUE(read.shader) << FormatDiagnostics(read.diagnostics);
  std::string spirv = read.shader->Generate({}).bytes;
  ASSERT_EQ(spirv::tools::ValidateSpirv(spirv), "") << source;
  ASSERT_TRUE(spirv::tools::DisassembleSpirv(spirv));
  for (const std::string& part : parts) {
    EXPECT_NE(spirv.find(part), std::string::npos) << "no " << part << " in\n" << spirv;
  }
}

std::string Returning(const std::string& expression) {
  return R"(
    @group(0) @binding(0) var t: texture_2d_array<f32>;
    @group(0) @binding(1) var s: sampler;
    @fragment fn main(@location(0) x: f32, @location(1) @interpolate(flat) i: i32)
        -> @location(0) f32 { return f32()" +
         expression + "); }";
}

TEST(DrawingUnobservable, DerivativesKeepTheirPrecision) {
  const std::string pairs[][2] = {{"dpdx", "OpDPdx"}, {"dpdy", "OpDPdy"}, {"fwidth", "OpFwidth"}};
  for (const auto& [function, instruction] : pairs) {
    for (const char* precision : {"", "Coarse", "Fine"}) {
      ExpectInSpirv(Returning(function + precision + "(x)"), {instruction + precision + " "});
    }
  }
}

TEST(DrawingUnobservable, LayersKeepTheirSignAndBiasIsClamped) {
  ExpectInSpirv(Returning("textureSample(t, s, vec2(x), i).r"), {"OpConvertSToF"});
  ExpectInSpirv(Returning("textureSample(t, s, vec2(x), u32(i)).r"), {"OpConvertUToF"});
  ExpectInSpirv(Returning("textureSampleBias(t, s, vec2(x), 0, x).r"), {"%float_n16 %float_15_9"});
}

TEST(DrawingUnobservable, PromisesAboutPositionAndDepth) {
  ExpectInSpirv("@vertex fn main() -> @builtin(position) @invariant vec4f { return vec4(1); }",
                {" Invariant"});
  ExpectInSpirv("@fragment fn main() -> @builtin(frag_depth, less) f32 { return 0; }",
                {"DepthReplacing", "DepthLess"});
  ExpectInSpirv("@fragment fn main() -> @builtin(frag_depth, greater) f32 { return 1; }",
                {"DepthReplacing", "DepthGreater"});
}

TEST(DrawingUnobservable, HalvesPassBetweenStages) {
  ExpectInSpirv(
      "enable f16; @fragment fn main(@location(0) x: f16) -> @location(0) f16 { return x; }",
      {"StorageInputOutput16", "OpTypePointer Input %half", "OpTypePointer Output %half"});
}

TEST(ExecutionUnobservable, ShiftsAndDivisionAreGuarded) {
  ExpectInSpirv(Returning("i << u32(i)"), {"OpBitwiseAnd", "%uint_31"});
  ExpectInSpirv(Returning("i >> u32(i)"), {"OpBitwiseAnd", "%uint_31"});
  ExpectInSpirv(Returning("i / i32(x)"), {"OpLogicalAnd", "OpLogicalOr", "%int_n2147483648"});
}

TEST(ExecutionUnobservable, MinAndMaxIgnoreANan) {
  ExpectInSpirv(Returning("min(x, 1) + max(vec2(x), vec2(2)).y"), {" NMin ", " NMax "});
}

TEST(ExecutionUnobservable, ALoopThatRunsOutReturnsZero) {
  ExpectInSpirv(
      "fn f(x: f32) -> u32 { loop { if x > 0 { return 7; } } }"
      "@fragment fn main(@location(0) x: f32) { _ = f(x); }",
      {"OpReturnValue %uint_0"});
}

// Lavapipe ends every loop by itself.
TEST(ExecutionUnobservable, ALoopThatMayNotEndCountsDown) {
  ExpectInSpirv("@fragment fn main(@location(0) x: f32) { while x > 0 {} }",
                {"%iterations_left", "OpISub %v2uint"});
}

}  // namespace
}  // namespace umber::test
