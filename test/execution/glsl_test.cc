// What only GLSL output has. These always run on OpenGL, in both versions.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

class ExecutionGlsl : public testing::TestWithParam<GlslVersion> {
 protected:
  static Program OnGl(Program program) {
    program.route = Route::kGlsl;
    program.options.glsl.version = GetParam();
    return program;
  }
};

TEST_P(ExecutionGlsl, PaddedStructsKeepTheirOffsetsAndTheirPadding) {
  const Buffer data(Sequence(0, 24));
  Dispatch(OnGl({R"(
    struct Inner { @size(12) a: u32, @size(20) b: u32 }
    struct Outer { first: u32, @align(32) items: array<Inner, 2> }
    @group(0) @binding(0) var<storage, read_write> data: Outer;
    @group(0) @binding(1) var<uniform> given: Outer;
    @compute @workgroup_size(1) fn main() {
      var copy = given;
      copy.first = data.items[1].b;
      data = copy;
    })",
                 {Storage(data), Uniform(Sequence(100, 24))}}));
  Words expected = Sequence(0, 24);
  expected[0] = 19;
  for (const int word : {8, 11, 16, 19}) expected[word] = 100 + word;
  EXPECT_TRUE(Holds(data.Read(), expected));
}

TEST_P(ExecutionGlsl, UniformsThatAreNotStd140AreReadAsWords) {
  ExpectValues(OnGl({R"(
    struct Tight { m: mat3x2f, list: array<f32, 3> }
    @group(0) @binding(0) var<uniform> tight: Tight;)",
                     {Uniform(Sequence(0.0, 10))}}),
               {{"tight.m[u(2)]", {4.0, 5.0}}, {"tight.list[u(2)]", {8.0}}});
}

TEST_P(ExecutionGlsl, AStructWithAMatrixOfIntegersIsCopiedWhole) {
  ExpectValues(OnGl(Hlsl(R"(
    struct S { int2x2 m; int k; };
    RWStructuredBuffer<S> items : register(u0);
    groupshared S staged;
    int3 stage(uint k) { staged = items[k]; return int3(staged.m[k], staged.k); })",
                         {Storage(Buffer(Sequence(0, 12)))})),
               {{"stage(u(1))", {7, 9, 10}}});
}

TEST_P(ExecutionGlsl, LongZerosAreZero) {
  ExpectValues(OnGl({R"(
    struct Big { n: u32, rows: array<array<u32, 40>, 20> }
    var<private> big = Big(7, array<array<u32, 40>, 20>());
    fn local(k: u32) -> u32 { var list: array<u32, 100>; list[3] = 1; return list[k] + list[3]; })"}),
               {{"big.n + big.rows[u(19)][u(39)]", {7}}, {"local(u(99))", {1}}});
}

TEST_P(ExecutionGlsl, ARepeatedScalarStaysAVectorInAProductOrAShift) {
  ExpectValues(OnGl({}), {{"vec2(2.0) * mat2x2(f(1), 2, 3, 4)", {6.0, 14.0}},
                          {"mat2x2(f(1), 2, 3, 4) * vec2(f(2))", {8.0, 12.0}},
                          {"vec2(1u) << vec2(u(1), 2)", {2, 4}}});
}

TEST_P(ExecutionGlsl, NarrowResultsAreWidened) {
  ExpectValues(OnGl({}), {{"countOneBits(u(7)) << 20", {3 << 20}},
                          {"firstLeadingBit(u(0))", {-1}},
                          {"unpack2x16float(u(0x7bff)).x * 4", {262016.0}}});
}

TEST_P(ExecutionGlsl, StagesAgreeOnBindingsAndNames) {
  const Texture color(kColor);
  const Texture texture({.size = {2, 1, 1}}, {1.0, 0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0});
  std::vector<Binding> bindings = {Uniform({5.0}), Uniform({7.0}), Sampled(texture),
                                   Sampler(VK_FILTER_NEAREST), Sampler(VK_FILTER_LINEAR)};
  for (Binding& binding : bindings) binding.group = 1;
  Program program = OnGl({R"(
    @group(1) @binding(0) var<uniform> a: f32;
    @group(1) @binding(1) var<uniform> b: f32;
    @group(1) @binding(2) var t: texture_2d<f32>;
    @group(1) @binding(3) var nearest: sampler;
    @group(1) @binding(4) var linear: sampler;
    struct Varyings { @builtin(position) at: vec4f, @location(0) pair: vec2f }
    @vertex fn vs(@builtin(vertex_index) k: u32) -> Varyings {
      let corner = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[k];
      return Varyings(vec4(corner, 0, 1), vec2(b, textureSampleLevel(t, nearest, vec2(0.6), 0).r));
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4f {
      return vec4(in.pair, a, textureSample(t, linear, vec2(0.5)).r);
    })",
                          bindings});
  for (const bool rename_all : {false, true}) {
    program.options.rename_all = rename_all;
    Draw(program, {.colors = {color}});
    ExpectPixels(color, [](int, int) { return Words{7.0, 3.0, 5.0, 2.0}; });
  }
}

TEST_P(ExecutionGlsl, BgraInputsAreSwapped) {
  const Texture color(kColor);
  Program program = OnGl({R"(
    struct Varyings { @builtin(position) at: vec4f, @location(0) tint: vec2f }
    @vertex fn vs(@builtin(vertex_index) k: u32, @location(0) tint: vec2f) -> Varyings {
      return Varyings(vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[k], 0, 1), tint);
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4f { return in.tint.xyxy; })"});
  program.options.glsl.bgra_locations = {0};
  Draw(program,
       {.colors = {color}, .attributes = {{VK_FORMAT_B8G8R8A8_UNORM, Words(12, 0xFF336699)}}});
  ExpectPixels(color, [](int, int) { return Words{0.2, 0.4, 0.2, 0.4}; });
}

TEST_P(ExecutionGlsl, ClipSpaceCanBeLeftAsItIs) {
  const Texture color(kColor);
  Program program = OnGl({R"(
    @vertex fn vs() -> @builtin(position) vec4f { return vec4(-0.25, 0.25, 0.5, 1); }
    @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f { return at; })"});
  program.options.glsl.flip_y = program.options.glsl.remap_z = false;
  Draw(program, {.colors = {color}, .vertex_count = 1, .points = true});
  ExpectPixels(color, [](int x, int y) {
    return x == 1 && y == 2 ? Words{1.5, 2.5, 0.75, 1.0} : kUndrawn;
  });
}

TEST_P(ExecutionGlsl, AtomicsReachTightlyPackedMembersWithTheirSign) {
  const Buffer data({1.0, 2.0, 3.0, 5, 0, 0.0, 0.0, 0.0, -4, 0});
  Program program = OnGl(Hlsl(R"(
    struct Item { float3 position; int least; uint count; };
    RWStructuredBuffer<Item> items : register(u0);
    [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
      InterlockedMin(items[0].least, int(i) - 2);
      InterlockedMax(items[1].least, int(i));
      InterlockedAdd(items[1].count, uint(items[0].position.z));
    })",
                              {Storage(data)}));
  program.hlsl->vulkan.layout = BufferLayout::kDirectX;
  Dispatch(program);
  EXPECT_TRUE(Holds(data.Read(), {1.0, 2.0, 3.0, -2, 0, 0.0, 0.0, 0.0, 3, 12}));
}

TEST_P(ExecutionGlsl, CompositeInputsAndOutputsTakeALocationForEachPart) {
  const Texture first(kColor);
  const Texture second(kColor);
  Draw(OnGl(Hlsl(R"(
    struct Item { float2 a; int b; };
    struct Varyings {
      float4 at : SV_Position;
      Item items[2] : ITEMS;
      float grid[2][2] : GRID;
      int2x2 m : M;
    };
    Varyings vs(float4 given[2] : GIVEN, uint k : SV_VertexID) {
      Varyings v = {k == 1 ? 3 : -1, k == 2 ? 3 : -1, 0.25, 1,
                    1, 2, 3, 4, 5, 6, given[0].x, 8, given[1].x, 10, 11, 12, 13, 14};
      return v;
    }
    void fs(Varyings v, out float4 colors[1][2] : SV_Target) {
      colors[0][0] = float4(v.items[0].a.y, v.items[0].b, v.items[1].a.x, v.items[1].b);
      colors[0][1] = float4(v.grid[0][0], v.grid[1][0], v.m[0][1], v.m[1][0]);
    })")),
       {.colors = {first, second},
        .attributes = {{VK_FORMAT_R32G32B32A32_SFLOAT, Words(12, 7.0)},
                       {VK_FORMAT_R32G32B32A32_SFLOAT, Words(12, 9.0)}}});
  ExpectPixels(first, [](int, int) { return Words{2.0, 3.0, 4.0, 6.0}; });
  ExpectPixels(second, [](int, int) { return Words{7.0, 9.0, 12.0, 13.0}; });
}

TEST_P(ExecutionGlsl, AnHlslVertexOutputKeepsItsInterpolation) {
  const Texture color(kColor);
  Draw(OnGl(Hlsl(R"(
    struct Varyings { float4 at : SV_Position; nointerpolation float a : A; centroid float b : B; };
    Varyings vs(uint k : SV_VertexID) {
      Varyings v = {k == 1 ? 3 : -1, k == 2 ? 3 : -1, 0.25, 1, 5, 6};
      return v;
    }
    float4 fs(Varyings v) : SV_Target { return float4(v.a, v.b, 0, 0); })")),
       {.colors = {color}});
  ExpectPixels(color, [](int, int) { return Words{5.0, 6.0, 0.0, 0.0}; });
}

INSTANTIATE_TEST_SUITE_P(, ExecutionGlsl, testing::Values(GlslVersion::kEs310, GlslVersion::k450),
                         [](const auto& each) { return each.index == 0 ? "Es" : "Desktop"; });

}  // namespace
}  // namespace umber::test
