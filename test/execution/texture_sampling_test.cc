// Every sampling and gathering function, on each kind of texture that it takes.
#include "test/execution/harness/expect.h"
#include "test/execution/harness/numbered_texture.h"

namespace umber::test {
namespace {

// Where to sample one kind of texture, and what is there.
struct Dimension {
  std::string name;
  TextureShape shape;
  std::string at;     // Three quarters of the way across and down texel (5, 1).
  std::string step;   // Two texels to the right.
  std::string layer;  // The arguments, if any, that choose a layer or give an offset.
  std::string offset;
  double levels[3];  // The texel at each level.
  double offset_texel;
};

const std::string kFlatAt = "vec2(5.75 / 8, 1.75 / 4)";
const std::string kCubeAt = "vec3(3.5 / 8, 4.5 / 8, 1)";  // On the +z face, which is layer 4.

const Dimension kDimensions[] = {
    {"2d", k2d, kFlatAt, "vec2(0.25, 0)", "", ", vec2(-2, 1)", {15, 1002, 2001}, 23},
    {"2d_array",
     k2dArray,
     kFlatAt,
     "vec2(0.25, 0)",
     ", i(2)",
     ", vec2(-2, 1)",
     {215, 1202, 2201},
     223},
    {"3d",
     k3d,
     "vec3(" + kFlatAt + ", 0.75)",
     "vec3(0.25, 0, 0)",
     "",
     ", vec3(-2, 1, -1)",
     {115, 1002, 2001},
     23},
    {"cube", kCube, kCubeAt, "vec3(0.5, 0, 0)", "", "", {415, 1402, 2401}, 0},
    {"cube_array", kCubeArray, kCubeAt, "vec3(0.5, 0, 0)", ", u(1)", "", {1015, 2002, 3001}, 0},
};

class SamplingTable {
 public:
  explicit SamplingTable(const Dimension& dimension) : dimension_(dimension) {}

  // `call` has a # where the coordinates and layer go. From one pixel to the next, `moving` moves
  // by two texels, which selects level 1. `still` does not move.
  void Still(const std::string& call, const Words& expected) { Add(call, "at", expected); }
  void Moving(const std::string& call, const Words& expected) {
    Add(call, "at + (pixel.x - 0.5) * stride", expected);
  }

  void Expect(const std::string& type, VkFormat format) const {
    SCOPED_TRACE(type);
    ExpectFragmentValues(
        {"const at = " + dimension_.at + "; const stride = " + dimension_.step + R"(;
      @group(0) @binding(0) var t: )" +
             type + R"(;
      @group(0) @binding(1) var s: sampler;
      @group(0) @binding(2) var less: sampler_comparison;
      @group(0) @binding(3) var linear: sampler;)",
         {Sampled(NumberedTexture(WithFormat(dimension_.shape, format))),
          Sampler(VK_FILTER_NEAREST), ComparisonSampler(), Sampler(VK_FILTER_LINEAR)}},
        rows_);
  }

 private:
  void Add(std::string call, const std::string& coordinates, const Words& expected) {
    rows_.push_back({call.replace(call.find('#'), 1, coordinates + dimension_.layer), expected});
  }

  const Dimension& dimension_;
  std::vector<Row> rows_;
};

// The order in which a gather gives the four texels from `top_left`.
template <typename Number>
Words Gathered(Number top_left) {
  return {top_left + 10, top_left + 11, top_left + 1, top_left};
}

// A reference just above or below a depth texel.
std::string Above(double texel) { return std::to_string(texel + 0.5) + " / 1e4"; }
std::string Below(double texel) { return Above(texel - 1); }

TEST(DrawingSampling, ColorLevels) {
  for (const Dimension& d : kDimensions) {
    SamplingTable table(d);
    table.Still("textureSample(t, s, #)", Texel(d.levels[0]));
    table.Moving("textureSample(t, s, #)", Texel(d.levels[1]));
    table.Moving("textureSampleBias(t, s, #, f(1))", Texel(d.levels[2]));
    table.Moving("textureSampleLevel(t, s, #, f(2))", Texel(d.levels[2]));
    table.Still("textureSampleGrad(t, s, #, stride, 0 * stride)", Texel(d.levels[1]));
    table.Still("textureSampleGrad(t, s, #, 0 * stride, 2 * stride)", Texel(d.levels[2]));
    table.Expect("texture_" + d.name + "<f32>", VK_FORMAT_R32G32B32A32_SFLOAT);
  }
}

TEST(DrawingSampling, ColorOffsets) {
  for (const Dimension& d : kDimensions) {
    if (d.offset.empty()) continue;
    const Words texel = Texel(d.offset_texel);
    SamplingTable table(d);
    table.Still("textureSample(t, s, #" + d.offset + ")", texel);
    table.Moving("textureSampleBias(t, s, #, f(-1)" + d.offset + ")", texel);
    table.Moving("textureSampleLevel(t, s, #, f(0)" + d.offset + ")", texel);
    table.Moving("textureSampleGrad(t, s, #, stride / 2, stride / 2" + d.offset + ")", texel);
    table.Expect("texture_" + d.name + "<f32>", VK_FORMAT_R32G32B32A32_SFLOAT);
  }
}

TEST(DrawingSampling, ColorGathers) {
  for (const Dimension& d : kDimensions) {
    if (d.name == "3d") continue;
    SamplingTable floats(d);
    floats.Moving("textureGather(0, t, s, #)", Gathered(d.levels[0]));
    floats.Still("textureGather(3u, t, s, #)", Gathered(d.levels[0] + 30000));
    if (!d.offset.empty()) {
      floats.Still("textureGather(1, t, s, #" + d.offset + ")", Gathered(d.offset_texel + 10000));
    }
    floats.Expect("texture_" + d.name + "<f32>", VK_FORMAT_R32G32B32A32_SFLOAT);

    SamplingTable integers(d);
    integers.Still("textureGather(2, t, s, #)", Gathered(static_cast<int>(d.levels[0]) + 20000));
    integers.Expect("texture_" + d.name + "<i32>", VK_FORMAT_R32G32B32A32_SINT);
    integers.Expect("texture_" + d.name + "<u32>", VK_FORMAT_R32G32B32A32_UINT);
  }
}

TEST(DrawingSampling, Depths) {
  for (const Dimension& d : kDimensions) {
    if (d.name == "3d") continue;
    SamplingTable table(d);
    table.Moving("1e4 * textureSample(t, s, #)", {d.levels[1]});
    table.Still("1e4 * textureSampleLevel(t, s, #, i(1))", {d.levels[1]});
    table.Still("1e4 * textureSampleLevel(t, s, #, u(2))", {d.levels[2]});
    table.Still("1e4 * textureGather(t, s, #)", Gathered(d.levels[0]));
    if (!d.offset.empty()) {
      table.Still("1e4 * textureSample(t, s, #" + d.offset + ")", {d.offset_texel});
      table.Moving("1e4 * textureSampleLevel(t, s, #, 0" + d.offset + ")", {d.offset_texel});
      table.Still("1e4 * textureGather(t, s, #" + d.offset + ")", Gathered(d.offset_texel));
    }
    table.Expect("texture_depth_" + d.name, VK_FORMAT_D32_SFLOAT);
  }
}

TEST(DrawingSampling, Comparisons) {
  for (const Dimension& d : kDimensions) {
    if (d.name == "3d") continue;
    SamplingTable table(d);
    table.Moving("textureSampleCompare(t, less, #, " + Below(d.levels[1]) + ")", {1.0});
    table.Moving("textureSampleCompare(t, less, #, " + Above(d.levels[1]) + ")", {0.0});
    const auto add_level_zero = [&](double texel, const std::string& offset) {
      const std::string below = "(t, less, #, " + Below(texel) + offset + ")";
      const std::string above = "(t, less, #, " + Above(texel) + offset + ")";
      table.Still("textureSampleCompare" + below, {1.0});
      table.Still("textureSampleCompare" + above, {0.0});
      table.Moving("textureSampleCompareLevel" + below, {1.0});
      table.Moving("textureSampleCompareLevel" + above, {0.0});
      table.Moving("textureGatherCompare" + above, {1.0, 1.0, 1.0, 0.0});
    };
    add_level_zero(d.levels[0], "");
    if (!d.offset.empty()) add_level_zero(d.offset_texel, d.offset);
    table.Expect("texture_depth_" + d.name, VK_FORMAT_D32_SFLOAT);
  }
}

TEST(DrawingSampling, OneDimension) {
  const Dimension line = {"1d", k1d, "5.75 / 8", "0.25"};
  SamplingTable table(line);
  table.Still("textureSample(t, s, #)", Texel(5.0));
  table.Still("textureSampleLevel(t, linear, #, 0)", Texel(5.25));
  table.Expect("texture_1d<f32>", VK_FORMAT_R32G32B32A32_SFLOAT);
}

TEST(DrawingSampling, BaseClampToEdgeStopsHalfATexelInside) {
  SamplingTable table(kDimensions[0]);
  table.Moving("textureSampleBaseClampToEdge(t, linear, #)", Texel(17.75));
  table.Still("textureSampleBaseClampToEdge(t, linear, # + vec2(1, -1))", Texel(7.0));
  table.Still("textureSampleBaseClampToEdge(t, linear, # + vec2(-1, 1))", Texel(30.0));
  table.Expect("texture_2d<f32>", VK_FORMAT_R32G32B32A32_SFLOAT);
}

TEST(DrawingSampling, LayersAndLevelsOutOfRangeAreClamped) {
  const Dimension any_layer = {"2d_array", k2dArray, kFlatAt, "0"};
  SamplingTable table(any_layer);
  table.Still("textureSampleLevel(t, s, #, i(-1), 0)", Texel(15.0));
  table.Still("textureSampleLevel(t, s, #, i(5), 0)", Texel(415.0));
  table.Still("textureSampleLevel(t, s, #, 3, f(9))", Texel(2301.0));
  table.Still("textureSampleLevel(t, s, #, 3, f(-9))", Texel(315.0));
  table.Expect("texture_2d_array<f32>", VK_FORMAT_R32G32B32A32_SFLOAT);
}

TEST(DrawingSampling, TexturesAndSamplersPassThroughFunctions) {
  ExpectFragmentValues({R"(
    @group(0) @binding(0) var numbered: texture_2d<f32>;
    @group(0) @binding(1) var plain: texture_2d<f32>;
    @group(0) @binding(2) var nearest: sampler;
    @group(0) @binding(3) var linear: sampler;
    fn inner(s: sampler, t: texture_2d<f32>) -> f32 { return textureSample(t, s, )" +
                            kFlatAt + R"().r; }
    fn outer(t: texture_2d<f32>, s: sampler) -> f32 { let same = t; return inner(s, same); })",
                        {Sampled(NumberedTexture(k2d)), Sampled(Texture({}, Words(64, 7.0))),
                         Sampler(VK_FILTER_NEAREST), Sampler(VK_FILTER_LINEAR)}},
                       {{"outer(numbered, nearest)", {15.0}},
                        {"outer(numbered, linear)", {17.75}},
                        {"outer(plain, nearest)", {7.0}}});
}

}  // namespace
}  // namespace umber::test
