// What Vulkan's specification asks of SPIR-V from HLSL, where no result on lavapipe shows it, and
// what the tools that read SPIR-V expect.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "spirv/tools/spirv_tools.h"
#include "umber/hlsl.h"
#include "umber/umber.h"

namespace umber::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// The diagnostics, and then the assembly if there is a module.
std::string Compile(const std::string& profile, const std::string& source,
                    HlslReadOptions options = {}, const GenerateOptions& generate = {}) {
  options.profile = profile;
  const ReadResult read = Shader::ReadHlsl(source, options);
  if (!read.shader) return FormatDiagnostics(read.diagnostics);
  Output output = read.shader->Generate(generate);
  if (!output.bytes.empty()) {
    EXPECT_EQ(spirv::tools::ValidateSpirv(output.bytes), "") << source;
    EXPECT_TRUE(spirv::tools::DisassembleSpirv(output.bytes));
  }
  return FormatDiagnostics(output.diagnostics) + output.bytes;
}

const HlslReadOptions kSpirv14 = {.spirv = {.version = SpirvVersion::k1_4}};
const HlslReadOptions kMemoryModel = {
    .spirv = {.version = SpirvVersion::k1_5, .vulkan_memory_model = true}};

TEST(VulkanRules, ADeviceBarrierMakesWritableResourcesCoherent) {
  const auto with = [](const std::string& barrier) {
    return R"(
      RWTexture2D<float> image; RWByteAddressBuffer raw; Texture2D<float> constant;
      [numthreads(8, 8, 1)] void main(uint2 at : SV_GroupThreadID) {
        image[at] = constant[at];)" +
           barrier + "(); raw.Store(4 * at.x, image[at.yx]); }";
  };
  EXPECT_THAT(Compile("cs_6_0", with("AllMemoryBarrierWithGroupSync")),
              AllOf(HasSubstr("%image Coherent"), HasSubstr("%raw Coherent"),
                    Not(HasSubstr("%constant Coherent"))));
  EXPECT_THAT(Compile("cs_6_0", with("GroupMemoryBarrier")), Not(HasSubstr("Coherent")));
  EXPECT_THAT(Compile("cs_6_0", with("DeviceMemoryBarrier"), kMemoryModel),
              AllOf(HasSubstr("MakeTexelAvailable|NonPrivateTexel %uint_2"),
                    HasSubstr("MakeTexelVisible|NonPrivateTexel %uint_2"),
                    HasSubstr("MakePointerAvailable|NonPrivatePointer %uint_2")));
}

TEST(VulkanRules, OrderedViewsAreCoherentAndNothingEndsInTheInterlock) {
  const std::string source = R"(
    RasterizerOrderedBuffer<uint> layers; RWBuffer<uint> plain;
    void main(float alpha : ALPHA) { clip(alpha); layers[0] += 1; plain[0] = 1; })";
  const std::string spirv = Compile("ps_6_0", source);
  EXPECT_THAT(spirv, AllOf(HasSubstr("%layers Coherent"), Not(HasSubstr("%plain Coherent"))));
  ASSERT_THAT(spirv, HasSubstr("OpKill"));
  EXPECT_LT(spirv.find("OpEndInvocationInterlockEXT"), spirv.find("OpKill"));
  EXPECT_LT(spirv.rfind("OpKill"), spirv.find("OpFunctionEnd"));
  EXPECT_THAT(Compile("ps_6_0", source, kMemoryModel), HasSubstr("NonPrivateTexel %uint_5"));
}

TEST(VulkanRules, AKillNeedsNoFlag) {
  EXPECT_THAT(Compile("ps_6_0", "RWBuffer<int> b; void main(float a : A) { clip(a); b[0] = 1; }"),
              AllOf(HasSubstr("OpKill"), Not(HasSubstr("%alive"))));
}

std::string Choosing(const std::string& statements) {
  return Compile("ps_6_0", R"(
    Texture2D all[16]; uint a, b; static Texture2D kept;
    Texture2D pick(bool c) { if (c) return all[a]; return all[b]; }
    void replace(inout Texture2D t) { t = all[b]; }
    void replace_unless(inout Texture2D t, bool c) { if (c) return; t = all[b]; }
    void keep() { kept = all[b]; }
    float4 read(inout Texture2D t) { return t[uint2(0, 0)]; }
    float4 main(bool c : SV_IsFrontFace, uint n : N) : SV_Target {
      Texture2D t = all[a];)" + statements +
                               "return read(t); }");
}

TEST(VulkanRules, AnIndexThatControlFlowPicksIsNotUniform) {
  for (const char* statements :
       {"if (c) t = all[b];", "if (c) t = all[3];", "t = c ? all[a] : all[b];", "t = pick(c);",
        "if (c) replace(t);", "replace_unless(t, c);", "kept = t; if (c) keep(); t = kept;",
        "switch (n) { case 1: t = all[b]; }",
        "for (uint i = 0;; ++i) { t = all[i]; if (i == n) break; }",
        "Texture2D two[2] = {t, all[b]}; t = two[n];"}) {
    EXPECT_THAT(Choosing(statements), HasSubstr(" NonUniform")) << statements;
  }
  for (const char* statements : {"", "replace(t);", "keep(); t = kept;", "if (c) return read(t);",
                                 "if (c) { Texture2D u = all[b]; return read(u); }"}) {
    EXPECT_THAT(Choosing(statements),
                AllOf(HasSubstr("OpImageFetch"), Not(HasSubstr("NonUniform"))))
        << statements;
  }
}

TEST(VulkanRules, AResourceThatSomePathsLeaveUnsetGetsAWarning) {
  constexpr std::string_view kWarning = "warning: this uses a resource that is set on only some";
  EXPECT_THAT(Choosing("Texture2D u; if (c) u = t; t = u;"), HasSubstr(kWarning));
  EXPECT_THAT(Choosing("if (c) keep(); t = kept;"), HasSubstr(kWarning));
  EXPECT_THAT(Choosing("Texture2D u; if (c) u = t; else u = all[1]; t = u;"),
              Not(HasSubstr("warning")));
  EXPECT_THAT(Choosing("Texture2D u[4]; for (int i = 0; i < 4; ++i) u[i] = all[i]; t = u[1];"),
              Not(HasSubstr("warning")));
}

TEST(VulkanRules, NoIndexIsANegativeConstant) {
  EXPECT_THAT(Compile("ps_6_0", R"(
    float table[4];
    float main(float x : X) : SV_Target { int at = -2; return at >= 0 && x > 0 ? table[at] : 1; })"),
              AllOf(HasSubstr("OpFunction"), Not(ContainsRegex("OpAccessChain[^\n]*int_n2"))));
}

TEST(VulkanRules, ACounterIsDeclaredBeforeItsBuffer) {
  const std::string spirv = Compile("cs_6_0", R"(
    RWStructuredBuffer<int> list;
    [numthreads(1, 1, 1)] void main() { list[0] = 1; list.IncrementCounter(); })",
                                    {.vulkan = {.reflect = true}});
  ASSERT_THAT(spirv, HasSubstr("%list CounterBuffer %counter_var_list"));
  EXPECT_LT(spirv.find("%counter_var_list = OpVariable"), spirv.find("%list = OpVariable"));
}

TEST(VulkanRules, ModesAndCapabilitiesFollowWhatIsUsed) {
  EXPECT_THAT(Compile("ps_6_0", "void main(out uint s : SV_StencilRef) { s = 3; }"),
              HasSubstr("StencilRefReplacingEXT"));
  EXPECT_THAT(Compile("ps_6_0", "[[vk::post_depth_coverage]] void main() {}"),
              HasSubstr("EarlyFragmentTests"));
  EXPECT_THAT(Compile("ds_6_0", R"(
    [domain("tri")] void main([[vk::builtin("PointSize")]] out float size : S) { size = 2; })"),
              HasSubstr("OpCapability TessellationPointSize"));
  EXPECT_THAT(Compile("ps_6_2", R"(
    uint64_t at; float main() : SV_Target { return vk::RawBufferLoad<half>(at, 2); })",
                      {.enable_16bit_types = true}),
              HasSubstr("OpCapability StorageBuffer16BitAccess"));
  EXPECT_THAT(
      Compile("vs_6_0", "precise float4 main(float4 p : P) : SV_Position { return p * p; }"),
      HasSubstr("Invariant"));
}

TEST(VulkanRules, APixelShaderMayDeclareThePointSizeButNotReadIt) {
  const std::string inputs =
      R"(struct In { [[vk::builtin("PointSize")]] float size : S; float x : X; };)";
  EXPECT_THAT(Compile("ps_6_0", inputs + "float main(In i) : SV_Target { return i.x; }"),
              HasSubstr("OpEntryPoint"));
  EXPECT_THAT(Compile("ps_6_0", inputs + "float main(In i) : SV_Target { return i.size; }"),
              HasSubstr("error: the fragment stage cannot read the point size"));
}

TEST(VulkanRules, AStageHasOnePayloadAndOneTypeOfAttributes) {
  const auto dispatching = [](const std::string& first, const std::string& second) {
    return Compile("as_6_5",
                   R"(
      struct Work { uint n; }; groupshared Work one, other, many[2];
      [numthreads(1, 1, 1)] void main(uint g : SV_GroupID) {
        if (g) DispatchMesh(1, 1, 1, )" +
                       first + "); else DispatchMesh(2, 1, 1, " + second + "); }",
                   kSpirv14);
  };
  EXPECT_THAT(dispatching("many[0]", "many[1]"), HasSubstr("OpEmitMeshTasksEXT"));
  EXPECT_THAT(dispatching("one", "other"), HasSubstr("error: a shader can dispatch only one"));
  EXPECT_THAT(Compile("lib_6_3", R"(
    struct A { float x; }; struct B { int y; };
    [shader("intersection")] void main() { ReportHit(1, 0, (A)0); ReportHit(2, 0, (B)0); })",
                      kSpirv14),
              HasSubstr("error: all hits that a shader reports need one type"));
}

TEST(VulkanRules, AMeshHasNoMoreVerticesThanItDeclares) {
  const auto with = [](const std::string& counts) {
    return Compile("ms_6_5",
                   R"(
      struct V { float4 p : SV_Position; };
      [outputtopology("line")] [numthreads(1, 1, 1)]
      void main(out vertices V v[4], out indices uint2 lines[2]) { SetMeshOutputCounts()" +
                       counts + "); }",
                   kSpirv14);
  };
  EXPECT_THAT(with("4, 2"), HasSubstr("OpSetMeshOutputsEXT"));
  EXPECT_THAT(with("5, 2"), HasSubstr("error: this is more vertices than the 4"));
}

TEST(VulkanRules, DebugTextHasTheLinesThatAreNumbered) {
  const GenerateOptions debug = {.debug = {.file_names = true, .text = true, .lines = true}};
  EXPECT_THAT(Compile("ps_6_0", "// \f\v\rfloat main(float x : X) : SV_Target {\r\nreturn -x; }",
                      {}, debug),
              AllOf(HasSubstr("// \f\v\nfloat main"), ContainsRegex("OpLine %[0-9]+ 3 ")));
}

TEST(SpirvNames, BlocksHaveDxcsNames) {
  EXPECT_THAT(Compile("ps_6_0", R"(
    struct Fog { float density; };
    tbuffer Table { float entry; }; TextureBuffer<Fog> fog; RWStructuredBuffer<int3> cells[2];
    StructuredBuffer<float2x3> bases; [[vk::push_constant]] Fog pushed;
    float main() : SV_Target {
      return entry + fog.density + cells[1][0].x + bases[0]._11 + pushed.density;
    })"),
              AllOf(HasSubstr("\"type.Table\""), HasSubstr("\"type.TextureBuffer.Fog\""),
                    HasSubstr("\"type.RWStructuredBuffer.v3int\""),
                    HasSubstr("\"type.StructuredBuffer.mat2v3float\""),
                    HasSubstr("\"type.PushConstant.Fog\"")));
}

TEST(SpirvNames, OnlyTheEntryPointIsMainAndNoValueIsAKeyword) {
  EXPECT_THAT(Compile("ps_6_0", R"(
    float main(float x) { return x + 1; }
    float shade(float x : X) : SV_Target { float active = main(x); return active * active; })",
                      {.entry_point = "shade"}, {.optimization = Optimization::kOff}),
              AllOf(HasSubstr("\"src.main\""), HasSubstr("\"src.shade\""),
                    HasSubstr("\"let.active\""), Not(HasSubstr("\"main\""))));
}

}  // namespace
}  // namespace umber::test
