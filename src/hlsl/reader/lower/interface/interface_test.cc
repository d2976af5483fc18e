// Bindings, locations and their errors, as the text IR shows them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

HlslReadOptions For(const char* profile) {
  HlslReadOptions options;
  options.profile = profile;
  options.for_spirv = true;
  options.validate_ir = true;
  return options;
}

// Each global whose line has `marker`, as its name and the rest of the line from there.
std::vector<std::string> Globals(const std::string& source, const HlslReadOptions& options,
                                 const std::string& marker) {
  const ReadResult read = Shader::ReadHlsl(source, options);
  if (!read.shader) return {FormatDiagnostics(read.diagnostics)};
  std::vector<std::string> found;
  std::istringstream text(read.shader->ToTextIr());
  for (std::string line; std::getline(text, line);) {
    if (!line.starts_with("global @") || line.find(marker) == std::string::npos) continue;
    const size_t name = line.find('@') + 1;
    found.push_back(line.substr(name, line.find(':') - name) + line.substr(line.find(marker)));
  }
  return found;
}

std::vector<std::string> Bindings(const std::string& declarations, VulkanOptions vulkan = {},
                                  const std::string& body = "") {
  HlslReadOptions options = For("cs_6_0");
  options.vulkan = std::move(vulkan);
  options.vulkan.preserve_bindings = true;
  std::vector<std::string> found = Globals(
      declarations + "[numthreads(1, 1, 1)] void main() {" + body + "}", options, " group ");
  for (std::string& line : found) line = line.substr(0, line.find(" kept"));
  return found;
}

TEST(HlslBindings, StatedOnesComeFirst) {
  EXPECT_THAT(
      Bindings(R"(
    SamplerState a;
    float member;
    Texture2D b : register(t1);
    [[vk::binding(2)]] Texture2D c : register(t7, space3);
    Texture2D d : register(space3);
    Texture2D e[4];
    SamplerState f;)"),
      UnorderedElementsAre("a group 0 binding 0", "_Globals group 0 binding 3",
                           "b group 0 binding 1", "c group 0 binding 2", "d group 3 binding 0",
                           "e group 0 binding 4", "f group 0 binding 5"));
}

TEST(HlslBindings, ShiftsApplyByClassAndSpace) {
  const std::string source = R"(
    Texture2D a : register(t1);
    Texture2D b : register(t1, space2);
    RWBuffer<int> c : register(u1);
    Texture2D d;)";
  VulkanOptions options;
  options.shifts = {{'t', 10, 2}, {'t', 100, std::nullopt}, {'t', 20, 2}};
  EXPECT_THAT(Bindings(source, options),
              ElementsAre("a group 0 binding 101", "b group 2 binding 21", "c group 0 binding 1",
                          "d group 0 binding 0"));
  options.shift_unregistered = true;
  EXPECT_EQ(Bindings(source, options).back(), "d group 0 binding 100");
}

TEST(HlslBindings, OnlyUseGivesARwBufferACounter) {
  EXPECT_THAT(
      Bindings(R"(
    RWStructuredBuffer<int> counted;
    RWStructuredBuffer<int> plain;
    AppendStructuredBuffer<int> list;
    SamplerState last;)",
               {}, "plain[0] = counted.IncrementCounter();"),
      UnorderedElementsAre("counted group 0 binding 0 counter 0 5", "plain group 0 binding 1",
                           "list group 0 binding 2 counter 0 3", "last group 0 binding 4"));
}

TEST(HlslBindings, AnUnusedCounterLeavesItsBindingFree) {
  const std::string source =
      "[[vk::counter_binding(1)]] RWStructuredBuffer<int> a; SamplerState b;";
  EXPECT_THAT(Bindings(source), ElementsAre("a group 0 binding 0", "b group 0 binding 1"));
  EXPECT_THAT(Bindings(source, {}, "a.IncrementCounter();"),
              ElementsAre("a group 0 binding 0 counter 0 1", "b group 0 binding 2"));
}

TEST(HlslBindings, AStructOfResourcesSpreadsEveryArray) {
  EXPECT_THAT(Bindings(R"(
    Texture2D many[3];
    struct S { Texture2D t[2]; SamplerState s; };
    S both;)"),
              ElementsAre("many group 0 binding 0", "both_t group 0 binding 3",
                          "both_s group 0 binding 5"));
}

TEST(HlslBindings, FlattenedArraysNeedAGapThatFits) {
  VulkanOptions options;
  options.flatten_resource_arrays = true;
  EXPECT_THAT(Bindings("Texture2D a[2]; Texture2D b : register(t1); Texture2D c;", options),
              ElementsAre("a_0_ group 0 binding 2", "a_1_ group 0 binding 3", "b group 0 binding 1",
                          "c group 0 binding 0"));
}

TEST(HlslLocations, FollowDeclarationOrTheAlphabet) {
  const std::string source =
      "float main(out double4 wide : B, out float2x3 m : A) : C { return 0; }";
  HlslReadOptions options = For("vs_6_0");
  EXPECT_THAT(Globals(source, options, " location "),
              ElementsAre("out_var_C location 0", "out_var_B location 1", "out_var_A location 3"));
  options.vulkan.alphabetical_locations = true;
  EXPECT_THAT(Globals(source, options, " location "),
              ElementsAre("out_var_C location 4", "out_var_B location 2", "out_var_A location 0"));
}

TEST(HlslLocations, AStructsSemanticNumbersItsFields) {
  EXPECT_THAT(Globals("struct S { float2x2 m : IGNORED; float v; }; S main() : T3 { return (S)0; }",
                      For("vs_6_0"), " location "),
              ElementsAre("out_var_T3 location 0", "out_var_T5 location 2"));
}

TEST(HlslLocations, OnlyUsedInputsAreDeclared) {
  const std::string source =
      "struct S { float a : A; int b : B; }; float main(S s) : SV_Target { return s.b; }";
  HlslReadOptions options = For("ps_6_0");
  EXPECT_THAT(
      Globals(source, options, " location "),
      ElementsAre("out_var_SV_Target location 0", "in_var_B location 1 interpolation flat"));
  options.vulkan.preserve_interface = true;
  EXPECT_EQ(Globals(source, options, " location ").size(), 3);
}

struct Refusal {
  const char* profile;
  const char* source;
  const char* message;
};

constexpr Refusal kRefusals[] = {
    {"vs_6_0", "void other() {}", "no function 'main'"},
    {"vs_6_0", "void main() {} void main(int a : A) {}", "is overloaded"},
    {"vs_6_0", "void main(int a) {}", "'a' needs a semantic"},
    {"vs_6_0", "void main(int a : A, int b : A) {}", "repeats the semantic 'A'"},
    {"vs_6_0", "float main() : SV_Target { return 0; }", "not allowed on a vertex shader's output"},
    {"vs_6_0", "float3 main() : SV_Position { return 0; }", "must be a float4"},
    {"vs_6_0", "void main(uint v : SV_ViewID) {}", "needs shader model 6.1"},
    {"vs_6_0", "void main(Texture2D t : T) {}", "cannot pass between stages"},
    {"vs_6_0", "void main(float a[100000] : A) {}", "at most 65536 scalars"},
    {"vs_6_0", "void main([[vk::location(0)]] int a : A, int b : B) {}", "needs a 'vk::location'"},
    {"vs_6_0", "void main([[vk::location(0)]] int2x2 a : A, [[vk::location(1)]] int b : B) {}",
     "location 1, which is already taken"},
    {"ps_6_0", "void main(centroid int a : A) {}", "cannot be interpolated"},
    {"ps_6_0", "float main() : SV_Target8 { return 0; }", "render targets"},
    {"cs_6_0", "void main() {}", "needs '[numthreads(x, y, z)]'"},
    {"cs_6_0", "[numthreads(1, 0, 1)] void main() {}", "cannot be 0"},
    {"vs_6_0",
     "cbuffer C { float2 a : packoffset(c0); float b : packoffset(c0.y); } void main() {}",
     "'b' overlaps 'a'"},
    {"vs_6_0", "struct S { Texture2D t; int n; }; S s; void main() {}", "both resources and data"},
    {"vs_6_0",
     "struct S { int n; }; [[vk::push_constant]] S a; [[vk::push_constant]] S b; void main() {}",
     "only one push constant"},
    {"vs_6_0", "[[vk::constant_id(0)]] const int n; void main() {}", "needs a default value"},
    {"vs_6_0", "[[vk::counter_binding(0)]] Texture2D t; void main() {}", "has a counter"},
    {"vs_6_0", "[[vk::image_format(\"r32i\")]] RWBuffer<float> b; void main() {}",
     "does not hold 'float'"},
    {"ps_6_0", "[[vk::input_attachment_index(0)]] static SubpassInput s; void main() {}",
     "cannot be static"},
    {"gs_6_0", "[maxvertexcount(1)] void main(line int a[3] : A, inout PointStream<int> s : S) {}",
     "an array of 2 vertices"},
    {"ds_6_0", "[domain(\"cube\")] void main() {}",
     "'cube' is not one of 'tri', 'quad', 'isoline'"},
    {"ms_6_5",
     "struct V { float4 p : SV_Position; }; [numthreads(1, 1, 1)] [outputtopology(\"point\")]"
     "void main(out vertices V v[2], out indices uint i[2]) { v[0].p = v[1].p; }",
     "cannot read its outputs"},
    {"as_6_5",
     "struct P { int n; }; [numthreads(1, 1, 1)] void main() { P p; DispatchMesh(1, 1, 1, p); }",
     "'groupshared' struct"},
    {"lib_6_3", "struct P { int n; }; [shader(\"miss\")] void f(P p) {}", "an 'inout' struct"},
    {"lib_6_3", "void f() {}", "no function with '[shader(...)]'"},
};

TEST(HlslInterface, RefusesWhatNoPipelineCouldRun) {
  for (const Refusal& refusal : kRefusals) {
    const ReadResult read = Shader::ReadHlsl(refusal.source, For(refusal.profile));
    EXPECT_EQ(read.status, Status::kBadInput) << refusal.source;
    EXPECT_THAT(FormatDiagnostics(read.diagnostics), HasSubstr(refusal.message)) << refusal.source;
  }
}

}  // namespace
}  // namespace umber::hlsl::reader
