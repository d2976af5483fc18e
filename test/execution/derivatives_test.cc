// Derivatives, and `discard`, which must leave them intact and must write nothing.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

// In the first quad, `field` is   0   1
//                                10 111
TEST(DrawingDerivatives, FineOnesUseTheirOwnRowOrColumn) {
  const Texture color({.size = {2, 2, 1}});
  Draw({kCoveringVertexShader + R"(
    @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let p = floor(at.xy);
      let field = p.x + 10 * p.y + 100 * p.x * p.y;
      return vec4(dpdxFine(field), dpdyFine(vec2(field, -p.y)), fwidthFine(-field));
    })"},
       {.colors = {color}});
  ExpectPixels(color, [](int x, int y) {
    const double dx = 1 + 100 * y;
    const double dy = 10 + 100 * x;
    return Words{dx, dy, -1.0, dx + dy};
  });
}

TEST(DrawingDerivatives, AllAgreeOnAPlane) {
  ExpectFragmentValues(
      {"fn plane() -> f32 { return 3 * pixel.x - 5 * pixel.y; }"},
      {{"vec3(dpdx(plane()), dpdy(plane()), fwidth(plane()))", {3.0, -5.0, 8.0}},
       {"vec3(dpdxCoarse(plane()), dpdyCoarse(plane()), fwidthCoarse(plane()))", {3.0, -5.0, 8.0}},
       {"dpdx(vec4(pixel, 2 * pixel))", {1.0, 0.0, 2.0, 0.0}}});
}

struct Demotion {
  const char* name;
  DemoteToHelper option;
  SpirvVersion version;
  bool rewrites;
};

void PrintTo(const Demotion& demotion, std::ostream* out) { *out << demotion.name; }

class DrawingDiscard : public testing::TestWithParam<Demotion> {
 protected:
  static GenerateOptions Options() {
    return {.demote_to_helper = GetParam().option, .spirv = {.version = GetParam().version}};
  }

  // Draws the top left quad. The source defines `shade`, which gives a colour. `k` numbers the four
  // pixels, and `maybe_discard` discards pixels 1 and 2. The framebuffer is larger, so that the
  // driver's clipping does not split the quad between two triangles.
  static Texture DrawQuad(const std::string& source, const std::vector<Binding>& bindings) {
    Texture color(TextureShape{});
    Draw({.source = "diagnostic(off, derivative_uniformity);" + kCoveringVertexShader + source + R"(
      var<private> k: u32;
      fn maybe_discard() { if k == 1 || k == 2 { discard; } }
      @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
        if any(at.xy > vec2(2)) { return vec4(-1); }
        k = u32(at.x) + 2 * u32(at.y);
        return shade();
      })",
          .bindings = bindings,
          .options = Options()},
         {.colors = {color}});
    return color;
  }

  static void ExpectSurvivors(const Texture& color, const Words& first, const Words& last) {
    ExpectPixels(color, [&](int x, int y) {
      if (x != y || x > 1) return Words(4, kClear);
      return x == 0 ? first : last;
    });
  }
};

TEST_P(DrawingDiscard, StoresEnd) {
  const Buffer before(Words(4, 0));
  const Buffer direct(Words(4, 0));
  const Buffer indirect(Words(4, 0));
  const Buffer padded(Words(16, 0));
  const Texture color =
      DrawQuad(R"(
    struct Padded { @size(12) a: u32, b: u32 }
    @group(0) @binding(0) var<storage, read_write> before: array<u32, 4>;
    @group(0) @binding(1) var<storage, read_write> direct: vec4u;
    @group(0) @binding(2) var<storage, read_write> indirect: array<u32>;
    @group(0) @binding(3) var<storage, read_write> padded: array<Padded, 4>;
    fn inner(p: ptr<storage, u32, read_write>) { *p += 3; }
    fn outer(p: ptr<storage, array<u32>, read_write>) { inner(&p[k]); }
    fn shade() -> vec4f {
      outer(&indirect);
      before[k] = 1;
      maybe_discard();
      direct[k] = 2;
      outer(&indirect);
      padded[k] = Padded(4, 5);
      return vec4(1);
    })",
               {Storage(before), Storage(direct), Storage(indirect), Storage(padded)});
  EXPECT_TRUE(Holds(before.Read(), {1, 1, 1, 1}));
  EXPECT_TRUE(Holds(direct.Read(), {2, 0, 0, 2}));
  EXPECT_TRUE(Holds(indirect.Read(), {6, 3, 3, 6}));
  EXPECT_TRUE(Holds(padded.Read(), {4, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 5}));
  ExpectSurvivors(color, Words(4, 1.0), Words(4, 1.0));
}

TEST_P(DrawingDiscard, StoresThroughViewsEnd) {
  const Buffer bytes(Words(4, 0));
  DrawQuad(R"(
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn shade() -> vec4f {
      maybe_discard();
      *bufferView<u32>(&bytes, 4 * k) = 1;
      return vec4(1);
    })",
           {Storage(bytes)});
  EXPECT_TRUE(Holds(bytes.Read(), {1, 0, 0, 1}));
}

TEST_P(DrawingDiscard, AtomicsEnd) {
  const Buffer atomics(Words(40, 6));
  const Texture color = DrawQuad(R"(
    alias Ten = array<atomic<u32>, 10>;
    @group(0) @binding(0) var<storage, read_write> atomics: array<Ten, 4>;
    fn change(a: ptr<storage, Ten, read_write>) -> vec4u {
      atomicStore(&a[0], 1);
      atomicSub(&a[1], 1);
      atomicMax(&a[2], 9);
      atomicMin(&a[3], 1);
      atomicAnd(&a[4], 3);
      atomicOr(&a[5], 1);
      atomicXor(&a[6], 2);
      let swap = atomicCompareExchangeWeak(&a[7], 6, 10);
      return vec4(swap.old_value, u32(swap.exchanged), atomicAdd(&a[8], 5), atomicExchange(&a[9], 0));
    }
    fn shade() -> vec4f {
      maybe_discard();
      return vec4f(change(&atomics[k]));
    })",
                                 {Storage(atomics)});
  EXPECT_TRUE(Holds(atomics.Read(), {1, 5, 9, 1, 2, 7, 4, 10, 11, 0,  // Changed.
                                     6, 6, 6, 6, 6, 6, 6, 6,  6,  6,  // Discarded.
                                     6, 6, 6, 6, 6, 6, 6, 6,  6,  6,  // Discarded.
                                     1, 5, 9, 1, 2, 7, 4, 10, 11, 0}));
  ExpectSurvivors(color, {6.0, 1.0, 6.0, 6.0}, {6.0, 1.0, 6.0, 6.0});
}

TEST_P(DrawingDiscard, TextureStoresEnd) {
  const Texture texture({.format = VK_FORMAT_R32_UINT, .size = {4, 1, 1}}, Words(4, 0));
  DrawQuad(R"(
    @group(0) @binding(0) var image: texture_storage_2d<r32uint, write>;
    fn put(t: texture_storage_2d<r32uint, write>, x: u32) { textureStore(t, vec2(k, 0), vec4(x)); }
    fn shade() -> vec4f {
      for (var round = 1u; round < 4; round++) {
        put(image, round);
        if round == 2 { maybe_discard(); }
      }
      return vec4(1);
    })",
           {Storage(texture)});
  EXPECT_TRUE(Holds(texture.Read(), {3, 2, 2, 3}));
}

// Each survivor's neighbours are both discarded, and must go on loading, computing and storing to
// their own variables. Lavapipe's helpers and killed invocations both go on computing, and both
// read zero from a storage buffer, so only such a read shows that a rewritten shader ended early.
TEST_P(DrawingDiscard, NeighboursKeepTheirDerivatives) {
  if (ThroughGlsl() && GetParam().option == DemoteToHelper::kNever) {
    GTEST_SKIP() << "GLSL's own `discard` leaves derivatives undefined";
  }
  const Words values = {1.0, 3.0, 10.0, 30.0};
  const bool in_storage = GetParam().rewrites;
  const std::string space = in_storage ? "storage" : "uniform";
  const Texture color = DrawQuad("@group(0) @binding(0) var<" + space + R"(> values: vec4f;
    var<private> doubled: f32;
    fn fetch(p: ptr<function, f32>) { *p = values[k]; doubled = 2 * *p; }
    fn shade() -> vec4f {
      var value = 0.0;
      maybe_discard();
      fetch(&value);
      return vec4(dpdxFine(vec2(value, doubled)), dpdyFine(vec2(value, doubled)));
    })",
                                 {in_storage ? Storage(Buffer(values)) : Uniform(values)});
  ExpectSurvivors(color, {2.0, 4.0, 9.0, 18.0}, {20.0, 40.0, 27.0, 54.0});
}

TEST_P(DrawingDiscard, EveryReturnDropsTheFragmentAndItsDepth) {
  const Texture color({.size = {4, 1, 1}});
  const Texture depth({.format = VK_FORMAT_D32_SFLOAT, .size = {4, 1, 1}});
  Draw({.source = kCoveringVertexShader + R"(
    @fragment fn fs(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
      if u32(at.x) % 2 == 0 { discard; }
      for (var limit = 1.0; limit < 3; limit += 1) {
        if at.x < limit { return 0.125; }
      }
      return 0.75;
    })",
        .options = Options()},
       {.colors = {color}, .depth = depth});
  EXPECT_TRUE(Holds(depth.Read(), {kClearDepth, 0.125, kClearDepth, 0.75}));
}

INSTANTIATE_TEST_SUITE_P(
    , DrawingDiscard,
    testing::Values(Demotion{"auto_1_3", DemoteToHelper::kAuto, SpirvVersion::k1_3, true},
                    Demotion{"auto_1_6", DemoteToHelper::kAuto, SpirvVersion::k1_6, false},
                    Demotion{"always_1_3", DemoteToHelper::kAlways, SpirvVersion::k1_3, true},
                    Demotion{"always_1_6", DemoteToHelper::kAlways, SpirvVersion::k1_6, true},
                    Demotion{"never_1_3", DemoteToHelper::kNever, SpirvVersion::k1_3, false}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace umber::test
