// What passes into, between and out of the vertex and fragment stages. Framebuffers are 4 by 4.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

constexpr TextureShape kDepth = {.format = VK_FORMAT_D32_SFLOAT};
constexpr TextureShape kMultisampled = {.samples = VK_SAMPLE_COUNT_4_BIT};

// `clip` takes a point in the framebuffer to clip space. `column` gives the corners of a triangle
// that covers one column of pixels, and faces the front.
const std::string kGeometry = R"(
  fn clip(x: f32, y: f32) -> vec4f { return vec4(x / 2 - 1, 1 - y / 2, 0.25, 1); }
  fn column(x: u32, corner: u32) -> vec4f {
    return array(clip(f32(x), 4), clip(f32(x + 1), 4), clip(f32(x), -60))[corner];
  }
)";

// Checks the samples of one pixel, from the first.
void ExpectSamples(const Texture& texture, const std::string& pixel, const std::string& channels,
                   const std::vector<Words>& samples) {
  std::vector<Row> rows;
  for (const Words& sample : samples) {
    rows.push_back(
        {"textureLoad(t, vec2(" + pixel + "), " + std::to_string(rows.size()) + ")." + channels,
         sample});
  }
  ExpectValues({"@group(0) @binding(0) var t: texture_multisampled_2d<f32>;", {Sampled(texture)}},
               rows);
}

TEST(DrawingStageIo, Position) {
  const Texture color(kColor);
  Draw({kGeometry + R"(
    @vertex fn vs(@builtin(vertex_index) k: u32) -> @builtin(position) @invariant vec4f {
      return 2 * column(1, k);
    }
    @fragment fn fs(@builtin(position) @invariant at: vec4f) -> @location(0) vec4f { return at; })"},
       {.colors = {color}});
  ExpectPixels(color, [](int x, int y) {
    return x == 1 ? Words{1.5, y + 0.5, 0.25, 0.5} : kUndrawn;
  });
}

TEST(DrawingStageIo, VertexInstanceAndPrimitiveIndices) {
  const Texture color(kColor);
  Draw({"enable primitive_index;" + kGeometry + R"(
    struct Varyings { @builtin(position) at: vec4f, @location(0) @interpolate(flat) indices: vec2u }
    @vertex fn vs(@builtin(instance_index) instance: u32, @builtin(vertex_index) k: u32) -> Varyings {
      return Varyings(column(instance % 2 * 2 + k / 3 % 2, k % 3), vec2(k, instance));
    }
    @fragment fn fs(in: Varyings, @builtin(primitive_index) primitive: u32) -> @location(0) vec4f {
      return vec4f(vec4(in.indices, primitive, 0));
    })"},
       {.colors = {color},
        .vertex_count = 6,
        .instance_count = 2,
        .first_vertex = 12,
        .first_instance = 20});
  const Words columns[] = {{12.0, 20.0, 0.0, 0.0},
                           {15.0, 20.0, 1.0, 0.0},
                           {12.0, 21.0, 0.0, 0.0},
                           {15.0, 21.0, 1.0, 0.0}};
  ExpectPixels(color, [&](int x, int) { return columns[x]; });
}

TEST(DrawingStageIo, FrontFacing) {
  const Texture color(kColor);
  Draw({kGeometry + R"(
    @vertex fn vs(@builtin(vertex_index) k: u32, @builtin(instance_index) x: u32)
        -> @builtin(position) vec4f {
      return column(x, select(k, 2 - k, x == 2));
    }
    @fragment fn fs(@builtin(front_facing) front: bool) -> @location(0) vec4f {
      return vec4(f32(front));
    })"},
       {.colors = {color}, .instance_count = 4});
  ExpectPixels(color, [](int x, int) { return Words(4, x == 2 ? 0.0 : 1.0); });
}

TEST(DrawingStageIo, ClipDistances) {
  const Texture color(kColor);
  Draw({"enable clip_distances;" + kGeometry + R"(
    struct Vertex { @builtin(clip_distances) distances: array<f32, 2>, @builtin(position) at: vec4f }
    @vertex fn vs(@builtin(vertex_index) k: u32) -> Vertex {
      let at = array(vec2f(0, 0), vec2f(0, 8), vec2f(8, 0))[k];
      return Vertex(array(at.x - 1, 2 - at.y), clip(at.x, at.y));
    }
    @fragment fn fs() -> @location(0) vec4f { return vec4(1); })"},
       {.colors = {color}});
  ExpectPixels(color, [](int x, int y) { return x >= 1 && y < 2 ? Words(4, 1.0) : kUndrawn; });
}

TEST(DrawingStageIo, LocationsAreMatchedByNumber) {
  const Texture first(kColor);
  const Texture second(kColor);
  Draw({R"(
    struct Inputs { @location(2) count: u32, @location(0) at: vec4f }
    struct Outputs {
      @location(5) @interpolate(flat) pair: vec2i,
      @builtin(position) at: vec4f,
      @location(1) @interpolate(flat, either) count: u32,
      @location(3) triple: vec3f,
    }
    @vertex fn vs(@location(1) pair: vec2i, in: Inputs) -> Outputs {
      return Outputs(pair, in.at, in.count, vec3(4, 5, 6));
    }
    struct Colors { @location(1) second: vec4f, @location(0) first: vec4f }
    @fragment fn fs(@location(1) @interpolate(flat, either) count: u32, @location(3) triple: vec3f,
                    @location(5) @interpolate(flat) pair: vec2i) -> Colors {
      return Colors(vec4(triple, 7), vec4(vec2f(pair), f32(count), 0));
    })"},
       {.colors = {first, second},
        .attributes = {{VK_FORMAT_R32G32B32A32_SFLOAT,
                        {-1.0, -1.0, 0.0, 1.0, 3.0, -1.0, 0.0, 1.0, -1.0, 3.0, 0.0, 1.0}},
                       {VK_FORMAT_R32G32_SINT, Sequence(-2, 12)},
                       {VK_FORMAT_R32_UINT, Words(12, 3)}}});
  ExpectPixels(first, [](int, int) { return Words{-2.0, -1.0, 3.0, 0.0}; });
  ExpectPixels(second, [](int, int) { return Words{4.0, 5.0, 6.0, 7.0}; });
}

TEST(DrawingStageIo, DualSourceBlending) {
  const Texture color(kColor);
  Draw({"enable dual_source_blending;" + kCoveringVertexShader + R"(
    struct Sources {
      @location(0) @blend_src(1) factor: vec4f,
      @location(0) @blend_src(0) color: vec4f,
    }
    @fragment fn fs() -> Sources { return Sources(vec4(0.5, 0.25, 1, 0), vec4(0.75)); })"},
       {.colors = {color}, .blend_two_sources = true});
  ExpectPixels(color, [](int, int) { return Words{0.375, 0.5625, 0.0, 0.75}; });
}

TEST(DrawingStageIo, FragDepthReplacesTheDepthThatIsTested) {
  const struct {
    std::string mode;
    double depths[4];  // By column. The triangle's own is 0.25.
  } cases[] = {{"", {0.125, 0.75, 0.375, 0.625}},
               {", less", {0.25, 0.125, 0.0625, 0}},
               {", greater", {0.25, 0.375, 0.625, 0.75}}};
  for (const auto& each : cases) {
    SCOPED_TRACE(each.mode);
    const Texture depth(kDepth);
    Draw({kCoveringVertexShader + R"(
      @group(0) @binding(0) var<uniform> depths: vec4f;
      @fragment fn fs(@builtin(position) at: vec4f) -> @builtin(frag_depth)" +
              each.mode + R"() f32 {
        return depths[u32(at.x)];
      })",
          {Uniform(Words(each.depths, each.depths + 4))}},
         {.colors = {Texture(kColor)}, .depth = depth, .depth_test = VK_COMPARE_OP_LESS});
    ExpectPixels(depth, [&](int x, int) { return Words{std::min(each.depths[x], kClearDepth)}; });
  }
}

TEST(DrawingStageIo, SampleIndex) {
  const Texture color(kMultisampled);
  Draw({kCoveringVertexShader + R"(
    @fragment fn fs(@builtin(sample_index) sample: u32) -> @location(0) vec4f {
      return vec4(f32(10 + sample));
    })"},
       {.colors = {color}});
  ExpectSamples(color, "1, 2", "r", {{10.0}, {11.0}, {12.0}, {13.0}});
}

TEST(DrawingStageIo, PositionIsThePixelsCenterForEverySample) {
  const Texture color(kMultisampled);
  GenerateOptions options;
  if (!ThroughGlsl()) options.workarounds = WorkaroundsFor(DeviceIds());
  Draw({.source = R"(
    @vertex fn vs(@builtin(vertex_index) k: u32) -> @builtin(position) vec4f {
      return array(vec4f(-1, -1, 0, 1), vec4f(3, -1, 1, 1), vec4f(-1, 3, 0, 1))[k];
    }
    @fragment fn fs(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32)
        -> @location(0) vec4f {
      return vec4(at.xy, round(at.z * 256), f32(sample));
    })",
        .options = options,
        .route = ThroughGlsl() ? Route::kGlsl : Route::kDirect},
       {.colors = {color}});
  ExpectSamples(
      color, "1, 2", "rgba",
      {{1.5, 2.5, 48.0, 0.0}, {1.5, 2.5, 48.0, 1.0}, {1.5, 2.5, 48.0, 2.0}, {1.5, 2.5, 48.0, 3.0}});
}

TEST(DrawingStageIo, SampleMasks) {
  const Texture color(kMultisampled);
  Draw({kGeometry + R"(
    @vertex fn vs(@builtin(vertex_index) k: u32) -> @builtin(position) vec4f {
      return array(clip(2.5, 0), clip(0, 0), clip(2.5, 4))[k];
    }
    struct Result { @builtin(sample_mask) mask: u32, @location(0) color: vec4f }
    @fragment fn fs(@builtin(sample_mask) covered: u32) -> Result {
      return Result(6, vec4(f32(covered)));
    })"},
       {.colors = {color}});
  ExpectSamples(color, "1, 0", "r", {{kClear}, {15.0}, {15.0}, {kClear}});
  ExpectSamples(color, "2, 0", "r", {{kClear}, {kClear}, {5.0}, {kClear}});
}

// A triangle that covers pixel (1, 0), and only sample 2 of pixel (2, 0). Red is interpolated with
// perspective, green without, and blue not at all. `w` is that of each corner.
struct Interpolation {
  Texture Render(const std::string& red, const std::string& green) const {
    Texture color(kMultisampled);
    Draw({.source = kGeometry + R"(
      struct Varyings {
        @builtin(position) at: vec4f,
        @location(0) )" +
                    red + R"( red: f32,
        @location(1) )" +
                    green + R"( green: f32,
        @location(2) @interpolate(flat, first) blue: f32,
      }
      var<immediate> w: vec3f;
      @vertex fn vs(@builtin(vertex_index) k: u32) -> Varyings {
        let value = array(1.0, 9, 25)[k];
        return Varyings(w[k] * array(clip(2.25, 0), clip(0, 0), clip(2.25, 4))[k], value, value, value);
      }
      @fragment fn fs(in: Varyings) -> @location(0) vec4f {
        return vec4(in.red, in.green, in.blue, 0);
      })",
          .immediates = Words(w, w + 3)},
         {.colors = {color}});
    return color;
  }

  Words At(double x, double y) const {
    const double b = (2.25 - x) / 2.25;
    const double c = y / 4;
    const double a = 1 - b - c;
    return {(a / w[0] + 9 * b / w[1] + 25 * c / w[2]) / (a / w[0] + b / w[1] + c / w[2]),
            a + 9 * b + 25 * c, 1.0};
  }

  // Vulkan fixes the places of four samples.
  Words AtSample(int column, int sample) const {
    constexpr double kX[] = {0.375, 0.875, 0.125, 0.625};
    constexpr double kY[] = {0.125, 0.375, 0.625, 0.875};
    return At(column + kX[sample], kY[sample]);
  }

  double w[3];
};

constexpr Interpolation kSlanted = {{1, 2, 4}};
// Lavapipe divides by the w of the pixel's centre wherever it interpolates.
constexpr Interpolation kFacing = {{2, 2, 2}};

void ExpectAtTheEdge(const Texture& color, const Words& covered) {
  const Words undrawn(3, kClear);
  ExpectSamples(color, "2, 0", "rgb", {undrawn, undrawn, covered, undrawn});
}

TEST(DrawingStageIo, InterpolationAtTheCenter) {
  for (const Texture& color :
       {kSlanted.Render("", "@interpolate(linear)"),
        kSlanted.Render("@interpolate(perspective, center)", "@interpolate(linear, center)")}) {
    ExpectSamples(color, "1, 0", "rgb", std::vector<Words>(4, kSlanted.At(1.5, 0.5)));
    ExpectAtTheEdge(color, kSlanted.At(2.5, 0.5));
  }
}

// Any covered point would do. Lavapipe takes the covered sample, and the centre of a whole pixel.
TEST(DrawingStageIo, InterpolationAtTheCentroid) {
  const Texture color =
      kFacing.Render("@interpolate(perspective, centroid)", "@interpolate(linear, centroid)");
  ExpectSamples(color, "1, 0", "rgb", std::vector<Words>(4, kFacing.At(1.5, 0.5)));
  ExpectAtTheEdge(color, kFacing.AtSample(2, 2));
}

TEST(DrawingStageIo, InterpolationAtEachSample) {
  const Texture color =
      kFacing.Render("@interpolate(perspective, sample)", "@interpolate(linear, sample)");
  ExpectSamples(color, "1, 0", "rgb",
                {kFacing.AtSample(1, 0), kFacing.AtSample(1, 1), kFacing.AtSample(1, 2),
                 kFacing.AtSample(1, 3)});
}

}  // namespace
}  // namespace umber::test
