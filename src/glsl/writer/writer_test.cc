#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "glsl/writer/printer.h"
#include "umber/reflection.h"

namespace umber::glsl::writer {
namespace {

using testing::ElementsAre;
using text::Reservation;

TEST(GlslReservedWords, KeywordsTypesAndPrefixes) {
  for (const char* word : {"packed", "length", "mat3x2", "dvec4", "usampler2DMSArray", "image1D",
                           "iimageCube", "u64image2D"}) {
    EXPECT_EQ(ReservationOf(word), Reservation::kKeyword) << word;
  }
  for (const char* word : {"texelFetch", "not", "subgroupAdd", "average", "dotEXT", "traceNV"}) {
    EXPECT_EQ(ReservationOf(word), Reservation::kPredeclared) << word;
  }
  for (const char* word : {"gl_Position", "gl", "GL_ES", "a__b", "PADDING_1"}) {
    EXPECT_EQ(ReservationOf(word), Reservation::kUnusable) << word;
  }
  for (const char* word :
       {"glow", "mat5", "image", "i", "textureCoord", "subgroupAdd_1", "vec", "NEXT", "dotEXT_1"}) {
    EXPECT_EQ(ReservationOf(word), Reservation::kNone) << word;
  }
}

// Each is `NAME BINDING RESOURCE SAMPLER`, with a dash for what is absent.
std::vector<std::string> UniformsOf(const std::string& source, GenerateOptions options) {
  options.format = Format::kGlsl;
  const ReflectResult result = Shader::ReadWgsl(source).shader->Reflect(options);
  const EntryPointReflection& entry = result.reflection.entry_points.at(0);
  const auto name_of = [&](std::optional<uint32_t> position) {
    return position ? entry.bindings[*position].name : "-";
  };
  std::vector<std::string> rows;
  for (const GlslUniform& uniform : entry.glsl_uniforms) {
    rows.push_back(uniform.name + " " + (uniform.binding ? std::to_string(*uniform.binding) : "-") +
                   " " + name_of(uniform.resource) + " " + name_of(uniform.sampler));
  }
  return rows;
}

constexpr char kTwoStages[] = R"(
  @group(0) @binding(3) var<uniform> kept: vec4f;
  @group(0) @binding(900) var<uniform> far: vec4f;
  @group(2) @binding(0) var<uniform> later: vec4f;
  @group(2) @binding(1) var t: texture_2d<f32>;
  @group(2) @binding(2) var s: sampler;
  var<immediate> level: u32;
  @vertex fn vs() -> @builtin(position) vec4f { return far + textureLoad(t, vec2(0), 0); }
  @fragment fn fs() -> @location(0) vec4f {
    return kept + later + textureSample(t, s, vec2(0)) + textureLoad(t, vec2(0), level);
  })";

TEST(GlslUniforms, StagesOfOneModuleNeverShareANumber) {
  EXPECT_THAT(UniformsOf(kTwoStages, {.entry_point = "vs"}),
              ElementsAre("VertexBlock 4 far -", "vertex_t 32 t -"));
  EXPECT_THAT(UniformsOf(kTwoStages, {.entry_point = "fs"}),
              ElementsAre("Block 3 kept -", "Block_1 5 later -", "t_s 0 t s", "t_levels - t -",
                          "level - - -"));
}

TEST(GlslUniforms, ABindingMapGivesTheNumbers) {
  EXPECT_THAT(UniformsOf(kTwoStages, {.entry_point = "vs",
                                      .bindings = {{{0, 900}, {0, 21}}, {{2, 1}, {0, 21}}}}),
              ElementsAre("VertexBlock 21 far -", "vertex_t 32 t -"));
}

}  // namespace
}  // namespace umber::glsl::writer
