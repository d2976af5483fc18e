// What a browser sets for a device and a pipeline.
#include "test/execution/harness/expect.h"
#include "test/execution/harness/numbered_texture.h"

namespace umber::test {
namespace {

TEST(ExecutionOptions, BindingsMove) {
  ExpectValues({.source = R"(
    @group(5) @binding(9) var<uniform> far: u32;
    @group(0) @binding(0) var<uniform> first: u32;
    @group(0) @binding(1) var<uniform> second: u32;
    @group(0) @binding(3) var<uniform> unlisted: u32;)",
                .bindings = {Uniform({10}), Uniform({11}), Uniform({12}), Uniform({13})},
                .options = {.bindings = {{{5, 9}, {0, 2}}, {{0, 0}, {0, 1}}, {{0, 1}, {0, 0}}}}},
               {{"vec4(far, first, second, unlisted)", {12, 11, 10, 13}}});
}

TEST(ExecutionOptions, ExternalTexturesTakeTheirMappedSlots) {
  // Two planes that are not transformed. Red is the first's, and green the second's.
  Words parameters(72, 0);
  parameters[0] = 2;
  parameters[2] = parameters[3] = 4;
  for (const int one : {4, 9, 52, 57}) parameters[one] = 1.0;
  ExpectValues({.source = "@group(3) @binding(0) var video: texture_external;",
                .bindings = {Uniform(parameters), Sampled(Texture({.size = {1, 1, 1}}, Texel(7.0))),
                             Sampled(NumberedTexture(k2d))},
                .options = {.bindings = {{{3, 0}, {0, 2}, {{0, 1}}, {{0, 0}}}}}},
               {{"textureLoad(video, vec2(i(2), 1)).rg", {12.0, 7.0}}});
}

TEST(ExecutionOptions, IntegerDotProduct) {
  ExpectValues({.options = {.spirv = {.integer_dot_product = true}}},
               {{"dot4I8Packed(u(0xff0280), u(0x7f030402))", {-251}},
                {"dot4U8Packed(u(0xff0280), u(0x7f030402))", {1029}}});
}

TEST(ExecutionOptions, RelaxedUniformLayout) {
  ExpectValues({.source = R"(
    struct One { x: f32 }
    struct Tight { weights: array<f32, 3>, one: One, turn: mat2x2f, last: f32 }
    @group(0) @binding(0) var<uniform> tight: Tight;)",
                .bindings = {Uniform(Sequence(0.0, 10))},
                .options = {.spirv = {.relaxed_uniform_layout = true}}},
               {{"vec4(tight.weights[i(2)], tight.one.x, tight.turn[i(1)].x, tight.last)",
                 {2.0, 3.0, 6.0, 8.0}}});
}

// Each workgroup dirties what the next may be given.
void ExpectZeroedAndShared(const SpirvOptions& options) {
  constexpr int kGroups = 64;
  const Buffer results(Words(8 * kGroups, 0));
  Dispatch({.source = R"(
    @group(0) @binding(0) var<storage, read_write> results: array<u32>;
    struct Shared { count: atomic<u32>, cells: array<u32, 4> }
    var<workgroup> both: Shared;
    @compute @workgroup_size(4)
    fn main(@builtin(local_invocation_index) me: u32, @builtin(workgroup_id) group: vec3u) {
      atomicAdd(&both.count, 1);
      both.cells[me] += 10;
      results[8 * group.x + me] = 100;
      workgroupBarrier();
      storageBarrier();
      results[8 * group.x + 4 + me] =
          atomicLoad(&both.count) + both.cells[3 - me] + results[8 * group.x + 3 - me];
    })",
            .bindings = {Storage(results)},
            .options = {.spirv = options}},
           {kGroups, 1, 1});
  Words expected;
  for (int i = 0; i < 8 * kGroups; ++i) expected.emplace_back(i % 8 < 4 ? 100 : 114);
  EXPECT_TRUE(Holds(results.Read(), expected));
}

TEST(ExecutionOptions, WorkgroupInitializers) {
  ExpectZeroedAndShared({.workgroup_initializers = true});
}

TEST(ExecutionOptions, VulkanMemoryModel) { ExpectZeroedAndShared({.vulkan_memory_model = true}); }

TEST(DrawingOptions, VulkanMemoryModelOutsideWorkgroups) {
  const Texture image({.format = VK_FORMAT_R32_UINT, .size = {1, 1, 1}}, {7});
  ExpectFragmentValues(
      {.source = "@group(0) @binding(0) var image: texture_storage_2d<r32uint, read_write>;",
       .bindings = {Storage(image)},
       .options = {.spirv = {.vulkan_memory_model = true}}},
      {{"textureLoad(image, vec2(0)).x", {7}}});
}

TEST(ExecutionOptions, ArrayLengthsComeFromTheConstantsInHlsl) {
  const Buffer lengths({0, 0, 0});
  const ReadResult read = Shader::ReadWgsl(R"(
    struct Tail { head: vec4f, items: array<vec2f> }
    @group(0) @binding(0) var<storage, read_write> lengths: array<u32>;
    @group(7) @binding(0) var<storage> tail: Tail;
    @group(0) @binding(2) var<storage> unlisted: array<u32>;
    @compute @workgroup_size(1) fn main() {
      lengths[0] = arrayLength(&tail.items);
      lengths[1] = arrayLength(&unlisted);
      lengths[9] = arrayLength(&lengths);
    })");
  const Output hlsl = read.shader.value().Generate(
      {.format = Format::kHlsl,
       .bindings = {{{7, 0}, {0, 1}}},
       .hlsl = {.root_constant_space = 1, .sized_buffers = {{0, 0}, {}, {}, {}, {7, 0}}}});
  const Buffer large(Words(64, 0));
  std::vector<Binding> roots = {Uniform({0}), Uniform({0}), Uniform({12, 0, 0, 0, 56, 0, 0, 0})};
  for (Binding& root : roots) root.group = 1;
  roots.insert(roots.begin(), {Storage(lengths), Storage(large), Storage(large)});
  Dispatch(Hlsl(hlsl.bytes, roots));
  EXPECT_TRUE(Holds(lengths.Read(), {5, 64, 3}));
}

TEST(ExecutionOptions, OpenOverridesTakeTheirValuesInTheDriver) {
  Program program = {.source = R"(
    @id(0) override scale: f32 = 2;
    override count: i32;
    override flag = false;
    override given = 1u;
    override follows = count * 10;
    var<private> start = vec2(scale, 1) * 3;
    const table = array(5, 6, 7);)",
                     .options = {.overrides = {{"given", 9}}, .spirv = {.open_overrides = true}},
                     .specializations = {{1, 4}, {2, 1}}};
  const std::vector<Row> either = {{"vec2(follows, count + i32(given))", {40, 13}},
                                   {"select(1, 2, flag && count > 3)", {2}},
                                   {"select(1, 2, !flag && 1 / (given - 9) > 0)", {1}},
                                   {"vec3(count, 1, 2).zx", {2, 4}},
                                   // No pipeline has checked these, so they are guarded.
                                   {"vec2(table[count], 7 / (count - 4))", {7, 7}}};
  ExpectValues(program, either);
  ExpectValues(program, {{"start", {6.0, 3.0}}, {"frexp(scale).exp", {2}}});
  program.specializations.emplace(0, 0.5);
  ExpectValues(program, {{"start", {1.5, 3.0}}, {"sqrt(scale * 8)", {2.0}}});
}

TEST(ExecutionOptions, AWorkgroupsSizeStaysOpen) {
  for (const SpirvVersion version : {SpirvVersion::k1_3, SpirvVersion::k1_6}) {
    for (const int width : {3, 8}) {
      const Buffer sums(Words(32, 0));
      Dispatch({.source = R"(
        override width: i32;
        @group(0) @binding(0) var<storage, read_write> sums: array<u32>;
        var<workgroup> counts: array<atomic<u32>, 40>;
        @compute @workgroup_size(width, 2) fn main(@builtin(global_invocation_index) me: u32) {
          atomicAdd(&counts[39], 1);
          workgroupBarrier();
          sums[me] = atomicLoad(&counts[39]);
        })",
                .bindings = {Storage(sums)},
                .options = {.spirv = {.version = version, .open_overrides = true}},
                .specializations = {{0, width}}},
               {2, 1, 1});
      Words expected(4 * width, 2 * width);
      expected.resize(32, 0);
      EXPECT_TRUE(Holds(sums.Read(), expected));
    }
  }
}

TEST(DrawingOptions, HalvesPassAsFloats) {
  if (ThroughHlsl()) GTEST_SKIP() << "the option is for SPIR-V";
  const Texture color(kColor);
  Draw({.source = R"(
    enable f16;
    struct Varyings { @builtin(position) position: vec4f, @location(0) tint: vec2h }
    @vertex fn vs(@builtin(vertex_index) index: u32, @location(0) given: f16) -> Varyings {
      let corner = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[index];
      return Varyings(vec4(corner, 0, 1), vec2(given, 2));
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4h { return in.tint.xyxy * 2; })",
        .options = {.spirv = {.io_16bit = false}}},
       {.colors = {color}, .attributes = {{VK_FORMAT_R32_SFLOAT, Words(12, 1.5)}}});
  ExpectPixels(color, [](int, int) { return Words{3.0, 4.0, 3.0, 4.0}; });
}

TEST(DrawingOptions, PointsCoverOnePixel) {
  if (ThroughHlsl()) GTEST_SKIP() << "the option is for SPIR-V";
  const Texture color(kColor);
  Draw({.source = R"(
    @vertex fn vs() -> @builtin(position) vec4f { return vec4(-0.25, 0.25, 0, 1); }
    @fragment fn fs() -> @location(0) vec4f { return vec4(1); })",
        .options = {.spirv = {.point_size = true}}},
       {.colors = {color}, .vertex_count = 1, .points = true});
  ExpectPixels(color, [](int x, int y) { return x == 1 && y == 1 ? Words(4, 1.0) : kUndrawn; });
}

TEST(DrawingOptions, DepthIsClampedToTheRangeAmongThePushConstants) {
  if (ThroughHlsl()) GTEST_SKIP() << "the option is for SPIR-V";
  const std::pair<std::string, std::string> steps[] = {
      {"", "0.25"},
      {"var<immediate> steps: vec2f; fn y(p: ptr<immediate, vec2f>) -> f32 { return p.y; }",
       "y(&steps) * steps.x"}};
  for (const auto& [declarations, step] : steps) {
    const Texture depth({.format = VK_FORMAT_D32_SFLOAT});
    Draw({.source = kCoveringVertexShader + declarations + R"(
      @fragment fn fs(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
        return floor(at.x) * )" +
                    step + "; }",
          .immediates = {2.0, 0.125, 0, 0.2, 0.6},
          .options = {.spirv = {.depth_range_offset = 12}}},
         {.colors = {Texture(kColor)}, .depth = depth});
    ExpectPixels(depth, [](int x, int) { return Words{std::clamp(x * 0.25, 0.2, 0.6)}; });
  }
}

TEST(DrawingOptions, ComparisonsByGatherAreFiltered) {
  const Texture flat({.format = VK_FORMAT_D32_SFLOAT, .size = {2, 2, 1}}, {0.0, 1.0, 0.0, 0.0});
  Words faces;
  for (int face = 0; face < 6; ++face) faces.insert(faces.end(), {0.0, 1.0, 1.0, 1.0});
  const Texture cubes({.view = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY,
                       .format = VK_FORMAT_D32_SFLOAT,
                       .size = {2, 2, 1},
                       .layers = 6},
                      faces);
  ExpectFragmentValues(
      {.source = R"(
    @group(0) @binding(0) var flat: texture_depth_2d;
    @group(0) @binding(1) var cubes: texture_depth_cube_array;
    @group(0) @binding(2) var less: sampler_comparison;)",
       .bindings = {Sampled(flat), Sampled(cubes), ComparisonSampler()},
       .options = {.workarounds = {"compare-2d-by-gather", "compare-cube-array-by-gather"}}},
      {{"textureSampleCompare(flat, less, vec2(0.625, 0.5), 0.5)", {0.375}},
       {"textureSampleCompareLevel(flat, less, vec2(0.25), 0.5, vec2(1, 0))", {1.0}},
       {"textureSampleCompare(cubes, less, vec3(1, 0, 0), 0, 0.5)", {0.75}}});
}

TEST(DrawingOptions, BindingArraysAreIndexedAndClamped) {
  const auto texel = [](double red) { return Texture({.size = {1, 1, 1}}, {red, 0.0, 0.0, 0.0}); };
  Binding maps = Sampled(texel(1));
  maps.more_textures = {texel(2), texel(3)};
  ExpectFragmentValues(
      {.source = R"(
    @group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 3>;
    fn red(map: texture_2d<f32>) -> f32 { return textureLoad(map, vec2(0), 0).r; })",
       .bindings = {maps}},
      {{"vec3(red(maps[0]), red(maps[u(1)]), red(maps[i(-1)]))", {1.0, 2.0, 3.0}}});
}

}  // namespace
}  // namespace umber::test
