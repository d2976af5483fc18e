// The block of the embedder's constants, and the other options that stand in for a device's
// features.
#include "test/execution/harness/expect.h"
#include "umber/umber.h"

namespace umber::test {
namespace {

constexpr Route kBothTargets[] = {Route::kDirect, Route::kOptimized, Route::kHlsl};

TEST(ExecutionConstants, ImmediateDataLiesWhereTheEmbedderSays) {
  for (const Route route : kBothTargets) {
    ExpectValues(
        {.source = R"(
      struct Inner { turn: mat2x2f, count: u32 }
      struct Data { tint: vec4f, inner: Inner }
      var<immediate> data: Data;
      fn column(p: ptr<immediate, mat2x2f>, i: u32) -> vec2f { return p[i]; }
      fn copy() -> Data { return data; })",
         .bindings = {Uniform({0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9, 0, 0, 0, 0, 0, 0})},
         .options = {.constants = {{.slot = {{0, 0}}, .immediate_data = 4}}},
         .route = route},
        {{"data.tint", {1.0, 2.0, 3.0, 4.0}},
         {"vec2(data.tint[u(2)], data.tint[u(9)])", {3.0, 4.0}},
         {"column(&data.inner.turn, u(1))", {7.0, 8.0}},
         {"data.inner.turn[u(0)][u(1)]", {6.0}},
         {"copy().inner.count", {9}}});
  }
}

TEST(ExecutionConstants, HalvesAreReadAsWords) {
  const Words halves = {0x40003c00, 0x44004200, 0, 0};  // 1, 2, 3 and 4.
  ExpectValues({.source = R"(enable f16;
    struct Data { first: f16, second: f16, pair: vec2h }
    var<immediate> data: Data;
    @group(0) @binding(0) var<uniform> copy: Data;)",
                .bindings = {Uniform(halves)},
                .immediates = halves,
                .options = {.spirv = {.uniform_16bit = false, .immediate_16bit = false}}},
               {{"vec4f(vec4(data.first, data.second, data.pair))", {1.0, 2.0, 3.0, 4.0}},
                {"vec4f(vec4(copy.first, copy.second, copy.pair))", {1.0, 2.0, 3.0, 4.0}},
                {"vec2f(vec2(data.pair[u(1)], copy.pair[u(0)]))", {4.0, 3.0}}});
}

TEST(ExecutionConstants, SizesLimitBuffers) {
  for (const Route route : kBothTargets) {
    ExpectValues({.source = R"(
      struct Tail { head: u32, items: array<u32> }
      @group(0) @binding(1) var<storage> tail: Tail;)",
                  .bindings = {Uniform({0, 0, 12, 0}), Storage(Buffer({1, 2, 3, 4, 5}))},
                  .options = {.constants = {{.slot = {{0, 0}}, .buffer_sizes = {{{0, 1}, 8}}}}},
                  .route = route},
                 {{"vec2(arrayLength(&tail.items), tail.items[u(3)])", {2, 3}}});
  }
}

TEST(ExecutionConstants, DynamicOffsetsMoveEveryAccess) {
  const Buffer moved({0, 0, 1, 2, 3, 4, 5, 6});
  ExpectValues({.source = R"(
    struct Pair { a: u32, b: u32 }
    struct Data { count: atomic<u32>, pair: Pair, items: array<u32> }
    @group(0) @binding(1) var<storage, read_write> data: Data;
    @group(0) @binding(2) var<storage> rest: array<u32>;
    fn swap() -> u32 {
      let old = data.pair;
      data.pair = Pair(old.b, old.a);
      data.items[u(7)] = 9;
      return atomicAdd(&data.count, 10);
    })",
                .bindings = {Uniform({8, 20, 4, 0}), Storage(moved), Storage(Buffer({1, 2, 3}))},
                .options = {.constants = {{.slot = {{0, 0}},
                                           .buffer_sizes = {{{0, 1}, 4}},
                                           .buffer_offsets = {{{0, 1}, 0}, {{0, 2}, 8}}}}},
                .route = Route::kHlsl},
               {{"swap()", {1}}, {"vec3(arrayLength(&rest), rest[0], rest[u(5)])", {2, 2, 3}}});
  EXPECT_TRUE(Holds(moved.Read(), {0, 0, 11, 3, 2, 4, 9, 6}));
}

TEST(ExecutionConstants, Direct3dTakesTheWorkgroupCountFromTheBlock) {
  const Buffer counts({0, 0, 0});
  Dispatch({.source = R"(
    @group(0) @binding(1) var<storage, read_write> counts: vec3u;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) given: vec3u) { counts = given; })",
            .bindings = {Uniform({0, 0, 5, 6, 7, 0, 0, 0}), Storage(counts)},
            .options = {.constants = {{.slot = {{0, 0}}, .workgroup_count = 8}}},
            .route = Route::kHlsl});
  EXPECT_TRUE(Holds(counts.Read(), {5, 6, 7}));
}

TEST(DrawingConstants, Direct3dOffsetsIndicesDecodesSnorm10AndClampsDepth) {
  constexpr int kPacked = 511 | 0x200 << 10 | 73 << 20 | 3 << 30;
  const Texture color(kColor);
  const Texture depth({.format = VK_FORMAT_D32_SFLOAT});
  Draw({.source = R"(
    struct Varyings { @builtin(position) at: vec4f, @location(0) @interpolate(flat) color: vec4f }
    @vertex fn vs(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32,
                  @location(0) packed: vec4f) -> Varyings {
      let corner = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[index - 100];
      return Varyings(vec4(corner, 0, 1), round(packed * f32(instance)));
    }
    struct Shaded { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
    @fragment fn fs(in: Varyings) -> Shaded { return Shaded(in.color, 1); })",
        .bindings = {Uniform({70, 100, 0.25, 0.75})},
        .options = {.constants = {{.slot = {{0, 0}},
                                   .first_vertex = 4,
                                   .first_instance = 0,
                                   .depth_range = 8}},
                    .hlsl = {.snorm10_locations = {0}}},
        .route = Route::kHlsl},
       {.colors = {color},
        .depth = depth,
        .attributes = {{VK_FORMAT_A2B10G10R10_UINT_PACK32, Words(12, kPacked)}}});
  ExpectPixels(color, [](int, int) { return Words{70.0, -70.0, 10.0, -70.0}; });
  ExpectPixels(depth, [](int, int) { return Words{0.75}; });
}

TEST(EmbedderConstantsTest, ALayoutThatCannotBeIsRefused) {
  const Shader shader = *Shader::ReadWgsl(R"(
    var<immediate> data: vec2u;
    @group(0) @binding(0) var<storage, read_write> out: vec2u;
    @compute @workgroup_size(1) fn main() { out = data; })")
                             .shader;
  const std::pair<EmbedderConstants, std::string> cases[] = {
      {{.immediate_data = 2}, "not aligned"},
      {{.immediate_data = 8, .workgroup_count = 0}, "overlaps the immediate data"},
      {{.first_vertex = ~3U}, "passes the limit"},
      {{.size = ~3U}, "passes the limit"},
      {{.slot = {{0, 0}}}, "'out' has the slot"},
      {{.buffer_offsets = {{{0, 0}, 8}}}, "dynamic offsets"}};
  for (const auto& [constants, message] : cases) {
    const Output output = shader.Generate({.constants = constants});
    EXPECT_EQ(output.status, Status::kBadInput) << message;
    EXPECT_NE(FormatDiagnostics(output.diagnostics).find(message), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace umber::test
