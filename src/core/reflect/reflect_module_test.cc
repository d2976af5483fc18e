#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "umber/hlsl.h"
#include "umber/reflection.h"

namespace umber {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

ModuleReflection ReflectWgslModule(const std::string& source) {
  const ReadResult read = Shader::ReadWgsl(source);
  EXPECT_TRUE(read.shader) << FormatDiagnostics(read.diagnostics);
  const ReflectModuleResult result = read.shader.value().ReflectModule();
  EXPECT_EQ(result.status, Status::kOk);
  EXPECT_EQ(FormatDiagnostics(result.diagnostics), "");
  return result.reflection;
}

TEST(ReflectModuleTest, NeedsNoValuesAndListsEveryOverride) {
  const ModuleReflection module = ReflectWgslModule(R"(
    @id(7) override width: u32;
    override unused = 1.0;
    var<workgroup> tile: array<f32, width>;
    @group(1) @binding(2) var<storage, read_write> sums: array<vec3f>;
    @group(0) @binding(0) var<uniform> shift: vec4f;
    @compute @workgroup_size(width) fn add() { sums[0].x = tile[0]; }
    @vertex fn place(@location(4) p: vec4f) -> @builtin(position) vec4f { return p + shift; })");
  const auto named = [](const char* name) { return Field(&PipelineConstant::name, name); };
  EXPECT_THAT(module.overrides, ElementsAre(named("width"), named("unused")));
  ASSERT_EQ(module.entry_points.size(), 2U);

  const StaticEntryPoint& add = module.entry_points[0];
  EXPECT_THAT(add.overrides, ElementsAre(named("width")));
  EXPECT_FALSE(add.workgroup);
  ASSERT_EQ(add.bindings.size(), 1U);
  EXPECT_EQ(add.bindings[0].slot, (ResourceSlot{1, 2}));
  EXPECT_EQ(module.types.at(add.bindings[0].type.value()).stride, 16U);

  const StaticEntryPoint& place = module.entry_points[1];
  EXPECT_THAT(place.bindings, ElementsAre(Field(&ResourceBinding::name, "shift")));
  EXPECT_EQ(place.inputs.at(0).location, 4U);
  EXPECT_EQ(place.outputs.at(0).builtin, "position");
}

TEST(ReflectModuleTest, CountsUsesWhetherOrNotTheyCanBeReached) {
  const std::string declarations = R"(
    diagnostic(off, unknown_rule);
    @group(0) @binding(3) var color: texture_2d<f32>;
    @group(0) @binding(2) var depth: texture_depth_2d;
    @group(0) @binding(1) var mips: texture_2d<f32>;
    @group(0) @binding(0) var near: sampler;
    fn read(t: texture_2d<f32>) { let s = near; _ = textureSample(t, s, vec2f()); }
    fn uses() {
      read(color);
      _ = textureLoad(depth, vec2u(), 0);
      _ = textureNumLevels(mips);
      _ = dpdxFine(1.0);
    }
    @fragment fn other() { _ = textureDimensions(color); })";
  for (const std::string body :
       {"uses();", "return; uses();", "loop { break; continuing { uses(); } }",
        "switch 1 { default { break; if true { uses(); } } }"}) {
    SCOPED_TRACE(body);
    std::string source = declarations;
    source += "@fragment fn main() {" + body + "}";
    const ModuleReflection module = ReflectWgslModule(source);
    const StaticEntryPoint& entry = module.entry_points.at(1);
    EXPECT_THAT(entry.texture_sampler_pairs, ElementsAre(TextureSamplerPair{3, 0}));
    EXPECT_THAT(entry.loaded_textures, ElementsAre(2));
    EXPECT_THAT(entry.counted_textures, ElementsAre(1));
    EXPECT_THAT(entry.textures_without_sampler, ElementsAre(1, 2));
    EXPECT_TRUE(entry.uses_fine_derivatives);

    const StaticEntryPoint& other = module.entry_points[0];
    EXPECT_THAT(other.textures_without_sampler, ElementsAre(0));
    EXPECT_THAT(other.loaded_textures, IsEmpty());
    EXPECT_FALSE(other.uses_fine_derivatives);
  }
}

TEST(ReflectModuleTest, RefusesHlsl) {
  const ReadResult read = Shader::ReadHlsl("void main() {}", {.profile = "ps_6_0"});
  EXPECT_THAT(FormatDiagnostics(read.shader.value().ReflectModule().diagnostics),
              HasSubstr("only WGSL"));
}

TEST(ReflectModuleTest, APipelineIsRefusedAsGenerateRefusesIt) {
  const ReadResult read = Shader::ReadWgsl(R"(
    enable f16;
    @fragment fn main(@location(0) x: f16) -> @location(0) f16 { return x; })");
  const Shader& shader = read.shader.value();
  EXPECT_EQ(shader.Reflect({.format = Format::kHlsl}).status, Status::kOk);
  for (const GenerateOptions& options : {GenerateOptions{.format = Format::kHlslFxc},
                                         GenerateOptions{.limits = {.output_bytes = 8}}}) {
    const ReflectResult result = shader.Reflect(options);
    EXPECT_EQ(result.status, Status::kBadInput);
    EXPECT_EQ(FormatDiagnostics(result.diagnostics),
              FormatDiagnostics(shader.Generate(options).diagnostics));
  }
}

}  // namespace
}  // namespace umber
