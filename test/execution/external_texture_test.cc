// External textures, with parameters laid out as docs/spirv.md says.
#include <algorithm>

#include "test/execution/harness/expect.h"
#include "test/execution/harness/numbered_texture.h"

namespace umber::test {
namespace {

// The video is the 6 by 3 texels from (1, 1) of an 8 by 4 plane, upside down.
Words Parameters(int plane_count, int converts_color) {
  // clang-format off
  return {
      plane_count, converts_color, 6, 3,
      1.0, 0.0, 0.0, 0.5,                      // red = y + 0.5
      0.0, 1.0, 0.0, 0.0,                      // green = u
      1.0, 0.0, 1.0, -1e4,                     // blue = y + v - 10000
      2.0, 1.0, 2.0, 3.0,                      // Decodes to (2x + 1)^2 + 3,
      4.0, 0.5, 1.0, 0,                        // or 4x + 0.5 below 1.
      0.0, 1.0, 0.0, 0,                        // The gamut moves red to green,
      0.0, 0.0, 1.0, 0,                        // green to blue,
      1.0, 0.0, 0.0, 0,                        // and blue to red.
      1.0, -3.0, 0.5, 1.0,                     // Encodes to sqrt(x - 3) + 1,
      2.0, 1.0, 2.0, 0,                        // or 2x + 1 below 2.
      0.75, 0.0, 0.125, 0,                     // Samples at 0.75x + 0.125,
      0.0, -0.75, 1.0, 0,                      // 1 - 0.75y.
      1.0, 0.0, 1.0, 0,                        // Loads at x + 1,
      0.0, -1.0, 3.0, 0,                       // 3 - y.
      1.5 / 8, 1.5 / 4, 6.5 / 8, 3.5 / 4,      // The first plane's bounds.
      1.5 / 4, 0.5 / 2, 2.5 / 4, 1.5 / 2,      // The second plane's bounds,
      0.5, 0.5, 0, 0};                         // and its scale.
  // clang-format on
}

void ExpectOnVideo(const Texture& first_plane, const Words& parameters,
                   const std::vector<Row>& rows) {
  ExpectFragmentValues({R"(
    @group(0) @binding(0) var video: texture_external;
    @group(0) @binding(2) var linear: sampler;
    fn sample(t: texture_external, at: vec2f) -> vec4f {
      return textureSampleBaseClampToEdge(t, linear, at);
    })",
                        {Sampled(first_plane), Sampled(NumberedTexture({.size = {4, 2, 1}})),
                         Sampler(VK_FILTER_LINEAR), Uniform(parameters)}},
                       rows);
}

TEST(DrawingExternalTexture, OnePlane) {
  ExpectOnVideo(NumberedTexture(k2d), Parameters(1, 0),
                {{"textureDimensions(video)", {6, 3}},
                 {"textureLoad(video, vec2(i(2), 1))", Texel(23.0)},
                 {"textureLoad(video, vec2(u(6), 3))", Texel(16.0)},
                 {"textureLoad(video, vec2(i(-1), 0))", Texel(36.0)},
                 {"sample(video, vec2(0.5))", Texel(23.5)},
                 {"sample(video, vec2(-1, 2))", Texel(11.0)},
                 {"sample(video, vec2(2, -1))", Texel(36.0)}});
}

TEST(DrawingExternalTexture, TwoPlanes) {
  ExpectOnVideo(NumberedTexture(k2d), Parameters(2, 0),
                {{"textureLoad(video, vec2(i(2), 1))", {23.5, 11.0, 34.0, 1.0}},
                 {"textureLoad(video, vec2(u(6), 3))", {16.5, 3.0, 19.0, 1.0}},
                 {"sample(video, vec2(0.5))", {24.0, 9.0, 32.5, 1.0}},
                 {"sample(video, vec2(2, -1))", {36.5, 12.0, 48.0, 1.0}}});
}

TEST(DrawingExternalTexture, ColorConversion) {
  Words texels;
  for (int i = 0; i < 8 * 4; ++i) texels.insert(texels.end(), {0.25, 2.0, -3.0, 0.5});
  // Decoded, that is (1.5, 28, -52).
  const Words converted = {-8.0, 4.0, 6.0, 0.5};
  ExpectOnVideo(
      Texture({.size = {8, 4, 1}}, texels), Parameters(1, 1),
      {{"textureLoad(video, vec2(1))", converted}, {"sample(video, vec2(0.5))", converted}});
}

TEST(DrawingExternalTexture, HlgAndPq) {
  const auto expect = [](int transfer, const Words& texel, const Words& decoded) {
    Words parameters = Parameters(1, 1);
    const Words luminance = {0.0, 1.0, 0.0, 1.0};  // Each channel is multiplied by green.
    const Words unchanged = {1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0};
    std::ranges::copy(luminance, parameters.begin() + 16);
    std::ranges::copy(unchanged, parameters.begin() + 36);
    parameters[70] = transfer;
    Words texels;
    for (int i = 0; i < 8 * 4; ++i) texels.insert(texels.end(), texel.begin(), texel.end());
    const Texture plane({.size = {8, 4, 1}}, texels);
    ExpectFragmentValues({.source = "@group(0) @binding(0) var video: texture_external;",
                          .bindings = {Sampled(plane), Sampled(plane), Uniform(parameters)},
                          .options = {.hdr_video = true}},
                         {{"round(textureLoad(video, vec2(1)).gbr * 10000)", decoded}});
  };
  // BT.2408 has HLG's reference white, 75%, at 0.265 of the peak, and PQ's, 58.07%, at 203 nits.
  expect(1, {0.75, 1.0, 0.3, 1.0}, {2650.0, 10000.0, 300.0});
  expect(1, {1.0, 0.5, 0.0, 1.0}, {833.0, 69.0, 0.0});
  expect(2, {0.5807, 1.0, 0.0, 1.0}, {203.0, 10000.0, 0.0});
}

// The device converts nothing here, which is what Vulkan's identity model does.
TEST(DrawingExternalTexture, AStaticSamplerReadsTheOnePlane) {
  if (ThroughHlsl()) GTEST_SKIP() << "the option is for SPIR-V";
  Binding combined = Sampler(VK_FILTER_NEAREST);
  combined.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  combined.texture = NumberedTexture(k2d);
  Words parameters = Parameters(2, 0);
  parameters[68] = 1.0 / 8;
  parameters[69] = 1.0 / 4;
  ExpectFragmentValues(
      {.source = R"(
    @group(0) @binding(0) var video: texture_external;
    @group(0) @binding(2) var linear: sampler;)",
       .bindings = {combined, Uniform(parameters), Sampler(VK_FILTER_LINEAR)},
       .options = {.bindings = {{.parameters = {{0, 1}}}},
                   .spirv = {.static_sampler_textures = {{0, 0}}}}},
      {{"textureLoad(video, vec2(i(2), 1)).r", {23.5}},
       {"textureSampleBaseClampToEdge(video, linear, vec2(0.45, 0.5)).r", {23.5}}});
}

}  // namespace
}  // namespace umber::test
