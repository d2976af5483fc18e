#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <thread>

#include "test/support/scratch_folder.h"
#include "umber/hlsl.h"
#include "umber/reflection.h"
#include "umber/utf16.h"

namespace umber {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Reflection Reflect(const ReadResult& read, const GenerateOptions& options = {}) {
  EXPECT_TRUE(read.shader) << FormatDiagnostics(read.diagnostics);
  const ReflectResult result = read.shader.value().Reflect(options);
  EXPECT_EQ(result.status, Status::kOk) << FormatDiagnostics(result.diagnostics);
  return result.reflection;
}

Reflection ReflectHlsl(const char* profile, const char* source, const VulkanOptions& vulkan = {}) {
  return Reflect(
      Shader::ReadHlsl(source, {.profile = profile, .for_spirv = true, .vulkan = vulkan}));
}

std::vector<std::string> NamesOf(const auto& items) {
  std::vector<std::string> names;
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

TEST(ReflectTest, ComesWithTheCode) {
  const ReadResult wgsl = Shader::ReadWgsl(R"(
    @group(0) @binding(0) var<storage, read_write> used: u32;
    @group(0) @binding(1) var<storage, read_write> unused: u32;
    @compute @workgroup_size(1) fn main() { used = 1; })");
  const ReadResult hlsl = Shader::ReadHlsl(R"(
    RWStructuredBuffer<uint> used, unused;
    [numthreads(1, 1, 1)] void main() { used[0] = 1; })",
                                           {.profile = "cs_6_0"});
  for (const Shader& shader : {wgsl.shader.value(), hlsl.shader.value()}) {
    Reflection reflection;
    for (const Format format : {Format::kSpirv, Format::kMsl}) {
      EXPECT_EQ(shader.GenerateAndReflect({.format = format}, reflection).bytes,
                shader.Generate({.format = format}).bytes);
      ASSERT_EQ(reflection.entry_points.size(), 1U);
      EXPECT_THAT(NamesOf(reflection.entry_points[0].bindings), ElementsAre("used"));
    }
    const Output failed = shader.GenerateAndReflect({.limits = {.output_bytes = 8}}, reflection);
    EXPECT_THAT(FormatDiagnostics(failed.diagnostics), HasSubstr("limit of 8 bytes"));
    EXPECT_TRUE(reflection.entry_points.empty());
  }
}

TEST(ReflectTest, GivesABuffersLayout) {
  const Reflection reflection = Reflect(Shader::ReadWgsl(R"(
    struct Scene { time: f32, basis: mat2x3f, @align(64) points: array<vec3f> }
    @group(1) @binding(2) var<storage, read_write> scene: Scene;
    @group(0) @binding(0) var<uniform> unused: f32;
    var<immediate> step: vec2f;
    @compute @workgroup_size(1) fn main() { scene.time = step.x; })"));
  const EntryPointReflection& entry = reflection.entry_points.at(0);
  ASSERT_THAT(NamesOf(entry.bindings), ElementsAre("scene"));
  const ResourceBinding& scene = entry.bindings[0];
  EXPECT_EQ(scene.slot, (ResourceSlot{1, 2}));
  EXPECT_EQ(scene.kind, ResourceKind::kStorageBuffer);
  EXPECT_EQ(scene.access, ResourceAccess::kReadWrite);
  EXPECT_EQ(scene.minimum_size, 128U);
  const std::vector<DataMember>& members = reflection.types.at(scene.type.value()).members;
  ASSERT_THAT(NamesOf(members), ElementsAre("time", "basis", "points"));
  EXPECT_EQ(members[1].offset, 16U);
  EXPECT_EQ(members[2].offset, 64U);
  EXPECT_EQ(reflection.types[members[1].type].rows, 3U);
  EXPECT_EQ(reflection.types[members[2].type].stride, 16U);
  EXPECT_EQ(reflection.types[members[2].type].count, 0U);
  EXPECT_EQ(entry.immediate_data.value().size, 8U);
}

TEST(ReflectTest, AViewSetsABuffersMinimumSize) {
  const Reflection reflection = Reflect(Shader::ReadWgsl(R"(
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn clear(p: ptr<storage, buffer, read_write>) { *bufferView<mat4x4f>(p, 0) = mat4x4f(); }
    @compute @workgroup_size(1) fn main() { clear(&bytes); })"));
  EXPECT_EQ(reflection.entry_points.at(0).bindings.at(0).minimum_size, 64U);
}

TEST(ReflectTest, ListsOverridesBeforeTheyHaveValues) {
  const ReadResult read = Shader::ReadWgsl(R"(
    @id(7) override width: u32;
    override cells = width * 2;
    override unused = 1.0;
    var<workgroup> tile: array<f32, cells>;
    var<workgroup> total: atomic<u32>;
    @compute @workgroup_size(width, 2) fn main() { atomicAdd(&total, u32(tile[0])); })");
  const std::vector<PipelineConstant> overrides = read.shader.value().EntryPoints().at(0).overrides;
  ASSERT_THAT(NamesOf(overrides), ElementsAre("width", "cells"));
  EXPECT_EQ(overrides[0].id, 7U);
  EXPECT_EQ(overrides[0].type, NumberType::kU32);
  EXPECT_FALSE(overrides[0].has_default);
  EXPECT_TRUE(overrides[1].has_default);

  EXPECT_THAT(FormatDiagnostics(read.shader->Reflect({}).diagnostics), HasSubstr("no value"));
  const Reflection reflection = Reflect(read, {.overrides = {{"7", 5}}});
  const Workgroup workgroup = reflection.entry_points.at(0).workgroup.value();
  EXPECT_THAT(workgroup.size, ElementsAre(5, 2, 1));
  EXPECT_EQ(workgroup.bytes, 48U + 16U);
}

TEST(ReflectTest, PairsTexturesWithSamplersThroughCalls) {
  const Reflection reflection = Reflect(Shader::ReadWgsl(R"(
    @group(0) @binding(0) var a: texture_2d<f32>;
    @group(0) @binding(1) var b: texture_2d<f32>;
    @group(0) @binding(2) var near: sampler;
    @group(0) @binding(4) var far: sampler;
    @group(0) @binding(5) var video: texture_external;
    fn read(t: texture_2d<f32>, s: sampler) -> vec4f { return textureSample(t, s, vec2f()); }
    fn read_far(t: texture_2d<f32>) -> vec4f { return read(t, far); }
    @fragment fn main(@location(3) @interpolate(linear, centroid) uv: vec2f,
                      @builtin(front_facing) front: bool) -> @location(0) vec4f {
      return read(a, near) + read_far(b) + textureSampleBaseClampToEdge(video, near, uv);
    })"));
  const EntryPointReflection& entry = reflection.entry_points.at(0);
  using Pair = TextureSamplerPair;
  EXPECT_THAT(entry.texture_sampler_pairs, ElementsAre(Pair{0, 2}, Pair{1, 3}, Pair{4, 2}));
  EXPECT_EQ(entry.bindings.at(4).kind, ResourceKind::kExternalTexture);
  EXPECT_EQ(entry.bindings.at(4).second_plane, (ResourceSlot{0, 3}));
  EXPECT_EQ(entry.bindings.at(4).parameters, (ResourceSlot{0, 6}));
  EXPECT_EQ(entry.inputs.at(0).location, 3U);
  EXPECT_EQ(entry.inputs.at(0).interpolation, StageVariable::Interpolation::kLinear);
  EXPECT_EQ(entry.inputs.at(0).sampling, StageVariable::Sampling::kCentroid);
  EXPECT_EQ(entry.inputs.at(1).builtin, "front_facing");
}

TEST(ReflectTest, DescribesTextures) {
  const Reflection reflection = Reflect(Shader::ReadWgsl(R"(
    @group(0) @binding(0) var a: texture_storage_2d_array<rg32sint, write>;
    @group(0) @binding(1) var b: texture_depth_multisampled_2d;
    @compute @workgroup_size(1) fn main() { _ = a; _ = b; })"));
  const std::vector<ResourceBinding>& bindings = reflection.entry_points.at(0).bindings;
  EXPECT_EQ(bindings.at(0).access, ResourceAccess::kWrite);
  EXPECT_EQ(bindings.at(0).texture.value().format, "rg32sint");
  EXPECT_EQ(bindings.at(0).texture.value().dimension, TextureInfo::Dimension::k2dArray);
  EXPECT_EQ(bindings.at(0).texture.value().sample_type, TextureInfo::SampleType::kSint);
  EXPECT_EQ(bindings.at(1).texture.value().sample_type, TextureInfo::SampleType::kDepth);
  EXPECT_TRUE(bindings.at(1).texture.value().multisampled);
}

constexpr char kHlsl[] = R"(
  [[vk::combinedImageSampler]] Texture2D albedo : register(t0);
  [[vk::combinedImageSampler]] SamplerState albedo_sampler : register(s0);
  Texture2D unused : register(t1);
  AppendStructuredBuffer<float> trail : register(u2);
  struct Push { float gain; float3 tint; };
  [[vk::push_constant]] Push push;
  [[vk::constant_id(9)]] const int kSteps = 4;
  float4 main(float2 uv : TEXCOORD3) : SV_Target {
    Texture2D chosen = unused;
    chosen = albedo;
    trail.Append(push.gain * kSteps);
    return chosen.Sample(albedo_sampler, uv);
  })";

TEST(ReflectTest, DescribesWhatHlslKeepsForVulkan) {
  const EntryPointReflection entry = ReflectHlsl("ps_6_0", kHlsl).entry_points.at(0);
  ASSERT_THAT(NamesOf(entry.bindings), ElementsAre("albedo", "trail"));
  EXPECT_EQ(entry.bindings[0].kind, ResourceKind::kCombinedTexture);
  EXPECT_EQ(entry.bindings[1].counter, (ResourceSlot{0, 3}));
  EXPECT_EQ(entry.inputs.at(0).semantic, "TEXCOORD3");
  EXPECT_EQ(entry.inputs.at(0).location, 0U);
  EXPECT_EQ(entry.immediate_data.value().size, 16U);
  EXPECT_EQ(entry.specialization_constants.at(0).id, 9U);

  const Reflection preserved = ReflectHlsl("ps_6_0", kHlsl, {.preserve_bindings = true});
  EXPECT_THAT(NamesOf(preserved.entry_points.at(0).bindings),
              ElementsAre("albedo", "unused", "trail"));
}

TEST(ReflectTest, GivesEachEntryPointOfALibraryItsOwnResources) {
  const Reflection reflection = ReflectHlsl("lib_6_3", R"(
    RWBuffer<float> a;
    RWTexture2D<float> b[3];
    struct Cell { float3 value; uint count; };
    groupshared Cell cells[4];
    [shader("compute")] [numthreads(1, 1, 1)] void first() { a[0] = cells[0].count; }
    [shader("compute")] [numthreads(1, 1, 1)] void second() { b[1][uint2(0, 0)] = 1; })");
  ASSERT_THAT(NamesOf(reflection.entry_points), ElementsAre("first", "second"));
  EXPECT_THAT(NamesOf(reflection.entry_points[0].bindings), ElementsAre("a"));
  EXPECT_EQ(reflection.entry_points[0].workgroup.value().bytes, 64U);
  ASSERT_THAT(NamesOf(reflection.entry_points[1].bindings), ElementsAre("b"));
  EXPECT_EQ(reflection.entry_points[1].bindings[0].count, 3U);
}

TEST(ReflectTest, ManyCallsDoNotMultiplyTheWork) {
  std::string source;
  std::string reads;
  std::string calls;
  for (int i = 0; i < 1100; ++i) {
    source += "RWBuffer<float> b" + std::to_string(i) + ";";
    reads += "b" + std::to_string(i) + "[0] = 1;";
    calls += "fill();";
  }
  source += "void fill() {" + reads + "} [numthreads(1, 1, 1)] void main() {" + calls + "}";
  EXPECT_EQ(ReflectHlsl("cs_6_0", source.c_str()).entry_points.at(0).bindings.size(), 1100U);
}

TEST(ReflectTest, GivesDirect3dItsRegistersAndSemantics) {
  const char* source = R"(
    cbuffer View : register(b2, space1) { float3 eye; float2 size; };
    Texture2D anywhere;
    float4 main(float4 at : SV_Position) : SV_Target { return anywhere[at.xy] * size.x; })";
  const Reflection reflection =
      Reflect(Shader::ReadHlsl(source, {.profile = "ps_6_0", .for_spirv = false}),
              {.format = Format::kHlsl});
  const EntryPointReflection& entry = reflection.entry_points.at(0);
  EXPECT_EQ(entry.inputs.at(0).semantic, "SV_Position");
  EXPECT_EQ(entry.bindings.at(0).slot.binding, ResourceSlot::kUnassigned);
  EXPECT_EQ(entry.bindings.at(1).slot, (ResourceSlot{1, 2}));
  EXPECT_EQ(reflection.types.at(entry.bindings.at(1).type.value()).members.at(1).offset, 16U);
}

TEST(ReflectTest, GivesWhatAPipelineMustBeTold) {
  const ReadResult read = Shader::ReadWgsl(R"(
    enable subgroup_size_control;
    override lanes = 32;
    @group(0) @binding(1) var<storage> scale: f32;
    @compute @workgroup_size(lanes) @subgroup_size(lanes) fn step() { _ = scale; })");
  const auto entry = [&](const GenerateOptions& options) {
    return Reflect(read, options).entry_points.at(0);
  };
  EXPECT_EQ(entry({}).workgroup->subgroup_size, 32U);
  EXPECT_EQ(entry({}).output_name, "step");
  EXPECT_EQ(entry({.format = Format::kHlsl}).output_name, "step_1");
  EXPECT_EQ(entry({.new_entry_point_name = "shade"}).output_name, "shade");
  EXPECT_EQ(entry({.new_entry_point_name = "shade"}).name, "step");
  EXPECT_EQ(entry({.bindings = {{{0, 1}, {2, 3}}}}).bindings.at(0).slot, (ResourceSlot{2, 3}));
}

TEST(ReflectTest, ThreadsShareAShader) {
  const ReadResult read = Shader::ReadHlsl(kHlsl, {.profile = "ps_6_0", .for_spirv = true});
  const std::string expected = read.shader.value().Generate({}).bytes;
  ASSERT_FALSE(expected.empty());
  std::vector<std::jthread> threads(8);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      EXPECT_EQ(Reflect(read).entry_points.at(0).bindings.size(), 2U);
      EXPECT_EQ(read.shader->Generate({}).bytes, expected);
    });
  }
}

TEST(ReflectTest, TheCommandWritesJsonForEachEntryPoint) {
  const test::ScratchFolder folder;
  folder.Write("a.wgsl", R"(
    override n: u32;
    @compute @workgroup_size(n) fn a() {}
    @fragment fn b() {})");
  EXPECT_EQ(folder.Run("umber a.wgsl -f none --reflect a.json").status, 1);
  EXPECT_THAT(folder.Run("umber a.wgsl --reflect -").err, HasSubstr("names the output"));
  EXPECT_THAT(folder.List(), ElementsAre("a.wgsl"));
  EXPECT_EQ(folder.Run("umber a.wgsl -f none --overrides n=8 --reflect a.json").status, 0);
  EXPECT_THAT(folder.Read("a.a.json"), HasSubstr(R"("has_default": false)"));
  EXPECT_THAT(folder.Read("a.b.json"), HasSubstr(R"("stage": "fragment")"));
}

TEST(Utf16Test, CountsSurrogatePairsTwice) {
  const std::string source = "// \u00e9\r\n/*\U0001F600*/ const a = \U00010400b;";
  const Location location = Shader::ReadWgsl(source).diagnostics.at(0).location;
  const Utf16Range range = ToUtf16(source, location);
  EXPECT_EQ(location.column, 17U);
  EXPECT_EQ(range.column, 18U);
  EXPECT_EQ(range.offset, 23U);
  EXPECT_EQ(range.length, 3U);
}

}  // namespace
}  // namespace umber
