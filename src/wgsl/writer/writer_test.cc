// What expectation files cannot show: that the text reads back, and what reflection says of it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "umber/hlsl.h"
#include "umber/reflection.h"

namespace umber::wgsl::writer {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Shader FromWgsl(const std::string& source) {
  const ReadResult read = Shader::ReadWgsl(source);
  EXPECT_EQ(FormatDiagnostics(read.diagnostics), "") << source;
  return read.shader.value();
}

Shader FromHlsl(const std::string& source, const std::string& profile) {
  HlslReadOptions options;
  options.profile = profile;
  const ReadResult read = Shader::ReadHlsl(source, options);
  EXPECT_TRUE(read.shader) << FormatDiagnostics(read.diagnostics);
  return read.shader.value();
}

// The text, which must read back with no warning, or else the errors.
std::string AsWgsl(const Shader& shader, GenerateOptions options = {}) {
  options.format = Format::kWgsl;
  const Output output = shader.Generate(options);
  if (output.status != Status::kOk) return FormatDiagnostics(output.diagnostics);
  FromWgsl(output.bytes);
  return output.bytes;
}

TEST(WgslWriterTest, NoTemporaryHidesAnOverride) {
  const std::string text = AsWgsl(FromWgsl(R"(
    override _1: i32;
    @group(0) @binding(0) var<storage, read_write> o: array<i32, 2>;
    fn f() -> i32 { o[1]++; return o[1]; }
    @compute @workgroup_size(1) fn main() { o[0] = f() + _1; })"));
  EXPECT_THAT(text, HasSubstr("let _2 = f();\n  o[0] = _2 + _1;"));
}

constexpr char kTwoStages[] = R"(
  override größe: u32;
  override step = 2.0;
  override unused = true;
  struct Camera { view_projection: mat4x4f }
  @group(0) @binding(0) var<uniform> camera: Camera;
  @group(0) @binding(1) var never_read: texture_2d<f32>;
  fn long_helper_name(long_parameter: vec4f) -> vec4f { return camera.view_projection * long_parameter; }
  @vertex fn vertices() -> @builtin(position) vec4f { return long_helper_name(vec4f(step)); }
  @fragment fn pixels() -> @location(0) u32 { _ = never_read; return größe; })";

TEST(WgslWriterTest, OneEntryPointHasOnlyWhatItUses) {
  EXPECT_THAT(AsWgsl(FromWgsl(kTwoStages), {.entry_point = "pixels"}),
              AllOf(HasSubstr("override größe: u32;"), HasSubstr("  _ = never_read;\n"),
                    Not(HasSubstr("camera")), Not(HasSubstr("vertices"))));
}

TEST(WgslWriterTest, APipelineCanSetAnOverrideThatItDoesNotUse) {
  const Shader written = FromWgsl(AsWgsl(FromWgsl(kTwoStages), {.entry_point = "vertices"}));
  // It gives no value to the unused one that has no default.
  EXPECT_EQ(FormatDiagnostics(written.Generate({.overrides = {{"unused", 0}}}).diagnostics), "");
}

TEST(WgslWriterTest, AResourceKeepsTheNameOfABuiltinFunction) {
  const Shader shader = FromWgsl(R"(
    @group(0) @binding(0) var<storage, read_write> length: f32;
    @compute @workgroup_size(1) fn main() { length = 1; })");
  EXPECT_THAT(AsWgsl(shader, {.wgsl = {.minify = true}}), HasSubstr("length:f32"));
}

TEST(WgslWriterTest, AnIndexBeyondAnOverridesDefaultIsLeftForRunTime) {
  const Shader shader = FromHlsl(R"(
    [[vk::constant_id(0)]] const uint N = 4;
    groupshared float w[N];
    [numthreads(1, 1, 1)] void main() { if (N > 4) w[4] = 2; })",
                                 "cs_6_0");
  EXPECT_EQ(FormatDiagnostics(FromWgsl(AsWgsl(shader)).Generate({}).diagnostics), "");
}

TEST(WgslWriterTest, HalvesInBytesNeedNoShortIntegers) {
  HlslReadOptions options;
  options.profile = "cs_6_2";
  options.enable_16bit_types = true;
  const ReadResult read = Shader::ReadHlsl(
      "RWByteAddressBuffer b; [numthreads(1, 1, 1)] void main() { b.Store(4, b.Load<half2>(0)); }",
      options);
  EXPECT_THAT(AsWgsl(read.shader.value()),
              AllOf(HasSubstr("enable f16;"), Not(HasSubstr("atomic"))));
}

TEST(WgslWriterTest, AGivenValueBecomesTheDefault) {
  EXPECT_THAT(AsWgsl(FromWgsl(kTwoStages), {.entry_point = "vertices", .overrides = {{"step", 5}}}),
              HasSubstr("override step: f32 = 5.0;"));
}

TEST(WgslWriterTest, MinifyingKeepsTheInterface) {
  const std::string text =
      AsWgsl(FromWgsl(kTwoStages), {.wgsl = {.all_entry_points = true, .minify = true}});
  EXPECT_THAT(text, AllOf(Not(HasSubstr("long_")), Not(HasSubstr("  "))));
  const ModuleReflection module = FromWgsl(text).ReflectModule().reflection;
  ASSERT_EQ(module.entry_points.size(), 2U);
  ASSERT_EQ(module.overrides.size(), 3U);
  EXPECT_EQ(module.overrides[0].name, "größe");
  EXPECT_EQ(module.entry_points[0].name, "vertices");
  const ResourceBinding& camera = module.entry_points[0].bindings.at(0);
  EXPECT_EQ(camera.name, "camera");
  EXPECT_EQ(module.types[camera.type.value()].members.at(0).name, "view_projection");
  EXPECT_EQ(module.entry_points[1].bindings.at(0).name, "never_read");
}

TEST(WgslWriterTest, ALongOverrideExpressionIsPrintedInParts) {
  std::string sum = "n";
  for (int i = 0; i < 400; ++i) sum += " + n";
  const Shader shader =
      FromWgsl("override n = 1; @compute @workgroup_size(" + sum + ") fn main() {}");
  const ReflectResult written = FromWgsl(AsWgsl(shader)).Reflect({});
  EXPECT_EQ(written.reflection.entry_points.at(0).workgroup->size[0], 401U);
}

constexpr char kCollidingRegisters[] = R"(
  cbuffer Tint : register(b0) { float4 tint; };
  Texture2D<float> depths : register(t0);
  SamplerComparisonState compare : register(s0);
  RWTexture2D<float4> image : register(u0);
  void main(float3 p : P) { image[uint2(p.xy)] = tint * depths.SampleCmp(compare, p.xy, p.z); })";

TEST(WgslWriterTest, ReflectionReportsWhereResourcesWent) {
  const Shader shader = FromHlsl(kCollidingRegisters, "ps_6_0");
  EXPECT_THAT(AsWgsl(shader), HasSubstr("sharing binding 0 between 'Tint' and 'depths' has no"));

  GenerateOptions options = {.format = Format::kWgsl};
  options.wgsl = {.storage_formats = {{"image", "rgba8unorm"}}, .move_colliding_bindings = true};
  const auto describe = [](const ReflectResult& result) {
    std::string text;
    for (const ResourceBinding& each : result.reflection.entry_points.at(0).bindings) {
      text += each.name + "=" + std::to_string(each.slot.binding) + " ";
      if (!each.texture) continue;
      text += each.texture->sample_type == TextureInfo::SampleType::kDepth
                  ? "depth "
                  : each.texture->format + " ";
    }
    return text;
  };
  constexpr char kExpected[] = "Tint=0 depths=100 depth image=200 rgba8unorm compare=300 ";
  EXPECT_EQ(describe(shader.Reflect(options)), kExpected);
  EXPECT_EQ(describe(FromWgsl(AsWgsl(shader, options)).Reflect({})), kExpected);

  options.wgsl.storage_formats = {{"image", "r32uint"}};
  EXPECT_THAT(AsWgsl(shader, options), HasSubstr("'r32uint' is not one of WGSL's formats for"));
}

TEST(WgslWriterTest, AFormatForNoWritableTextureGetsAWarning) {
  const auto warnings = [](const char* name) {
    GenerateOptions options = {.format = Format::kWgsl};
    options.wgsl = {.storage_formats = {{name, "rgba8unorm"}}, .move_colliding_bindings = true};
    return FormatDiagnostics(FromHlsl(kCollidingRegisters, "ps_6_0").Generate(options).diagnostics);
  };
  EXPECT_EQ(warnings("image"), "");
  EXPECT_THAT(warnings("imgae"), HasSubstr("warning: a storage format is given for 'imgae'"));
  EXPECT_THAT(warnings("depths"), HasSubstr("warning: a storage format is given for 'depths'"));
}

TEST(WgslWriterTest, UniformityIsRelaxedOnlyWhereItMustBe) {
  const auto sample = [](const std::string& condition) {
    return AsWgsl(FromHlsl(
        "Texture2D t; SamplerState s; bool on; float4 main(float2 p : P) : SV_Target { if (" +
            condition + ") return t.Sample(s, p); return 0; }",
        "ps_6_0"));
  };
  EXPECT_THAT(sample("on"), AllOf(HasSubstr("textureSample("), Not(HasSubstr("diagnostic"))));
  EXPECT_THAT(sample("p.x > 0"), HasSubstr("diagnostic(off, derivative_uniformity);"));
}

struct Lacking {
  const char* profile;
  const char* source;
  const char* message;
};

class WgslLackTest : public testing::TestWithParam<Lacking> {};

TEST_P(WgslLackTest, IsRefusedAtItsPlace) {
  EXPECT_THAT(AsWgsl(FromHlsl(GetParam().source, GetParam().profile)),
              AllOf(HasSubstr("<input>:1:"), HasSubstr(std::string("error: ") + GetParam().message +
                                                       " has no equivalent in WGSL; ")));
}

constexpr Lacking kLacking[] = {
    {"ps_6_0",
     "[[vk::constant_id(1)]] const int a = 1; [[vk::constant_id(1)]] const int b = 2; "
     "float main() : SV_Target { return a + b; }",
     "giving two constants one id"},
    {"ps_6_0", "double d; float main() : SV_Target { return (float)d; }", "'double'"},
    {"ps_6_0", "Buffer<float> b; float main() : SV_Target { return b[0]; }", "a typed buffer"},
    {"ps_6_0", "Texture2D t[2]; float4 main() : SV_Target { return t[1][int2(0, 0)]; }",
     "an array of resources"},
    {"ps_6_0", "float4 main(sample float4 p : SV_Position) : SV_Target { return p; }",
     "'sample' on a pixel's position"},
    {"ps_6_1", "float main(uint v : SV_ViewID) : SV_Target { return v; }",
     "the built-in input 'view_index'"},
    {"cs_6_0",
     "RWTexture2D<uint> t; [numthreads(1, 1, 1)] void main() { InterlockedAdd(t[int2(0, 0)], 1); }",
     "an atomic operation on a texture"},
    {"cs_6_0",
     "[numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) { if (i) "
     "GroupMemoryBarrierWithGroupSync(); }",
     "a barrier that only some threads may reach"},
    {"cs_6_0",
     "globallycoherent RWByteAddressBuffer b; [numthreads(1, 1, 1)] void main() { b.Store(0, 1); }",
     "'globallycoherent'"},
    {"gs_6_0",
     "struct V { float4 p : P; }; [maxvertexcount(1)] void main(point V v[1], inout PointStream<V> "
     "s) {}",
     "the geometry stage"},
};

INSTANTIATE_TEST_SUITE_P(, WgslLackTest, testing::ValuesIn(kLacking));

}  // namespace
}  // namespace umber::wgsl::writer
