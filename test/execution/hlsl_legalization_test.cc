// Resources in variables and calls, and offsets that must become constants.
#include <gmock/gmock.h>

#include "spirv/tools/spirv_tools.h"
#include "test/execution/harness/expect.h"
#include "test/execution/harness/numbered_texture.h"

namespace umber::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Program WithBuffers(const std::string& source) {
  return Hlsl(R"(
    typedef RWStructuredBuffer<int> Ints;
    Ints a : register(u0);
    Ints b : register(u1);
    Ints c : register(u2);
  )" + source,
              {Storage(Buffer({1, 2})), Storage(Buffer({10, 20})), Storage(Buffer({100, 200, 0}))});
}

Program WithTexture(const std::string& source) {
  return Hlsl(R"(
    Texture2D image : register(t0);
    SamplerState nearest : register(s1);
    float at(int2 offset) { return image.SampleLevel(nearest, float2(3.5 / 8, 1.5 / 4), 0, offset).r; }
  )" + source,
              {Sampled(NumberedTexture(k2d)), Sampler(VK_FILTER_NEAREST)});
}

std::string Disassemble(const Program& program) {
  std::string spirv = Translate(program, VK_SHADER_STAGE_FRAGMENT_BIT, "fs");
  EXPECT_TRUE(spirv::tools::DisassembleSpirv(spirv));
  return spirv;
}

TEST(ExecutionHlslLegalization, ResourcesMoveLikeValues) {
  ExpectValues(
      WithBuffers(R"(
    struct Bundle { int scale; Ints items[2]; int sum() { return scale * (items[0][0] + items[1][1]); } };
    static Ints current = a;
    static Bundle kept;
    int first(Ints items) { return items[0]; }
    Ints same(Ints items) { return items; }
    void swap(inout Ints x, inout Ints y) { Ints old = x; x = y; y = old; }
    int2 swapped() { Ints x = a, y = b; swap(x, y); return int2(first(x), first(same(y))); }
    int bundled() { Bundle all = {2, a, b}; int before = all.sum(); all.items[1] = c; return before + all.sum(); }
    void move_on() { current = c; }
    int2 moved() { int before = current[1]; move_on(); return int2(before, current[1]); }
    int in_static() { kept.scale = 3; kept.items[0] = b; kept.items[1] = a; return kept.sum(); }
  )"),
      {{"swapped()", {10, 1}}, {"bundled()", {444}}, {"moved()", {2, 200}}, {"in_static()", {36}}});
}

TEST(ExecutionHlslLegalization, ResourcesAreChosenAtRunTime) {
  ExpectValues(WithBuffers(R"(
    Ints pick(int n) { switch (n) { case 0: return a; case 1: return b; } return c; }
    int listed(int n) { Ints all[3] = {a, b, c}; return all[n][1]; }
    int rotated(int turns) {
      Ints x = a, y = b, z = c;
      for (int k = 0; k < turns; ++k) { Ints old = x; x = y; y = z; z = old; }
      return x[0];
    }
    uint length(Ints items) { uint count, stride; items.GetDimensions(count, stride); return count; }
    int added(int n) { int old; InterlockedAdd(pick(n)[0], 5, old); pick(n)[1] = old; return b[0] + b[1]; }
  )"),
               {{"int3(pick(i(0))[0], pick(i(1))[0], pick(i(2))[0])", {1, 10, 100}},
                {"int2(listed(i(2)), listed(i(0)))", {200, 2}},
                {"int3(rotated(i(0)), rotated(i(2)), rotated(i(4)))", {1, 100, 10}},
                {"uint2(length(pick(i(1))), length(pick(i(2))))", {2, 3}},
                {"added(i(1))", {25}}});
}

// Texel (3, 1) holds 13, and each row adds ten.
TEST(ExecutionHlslLegalization, OffsetsBecomeConstants) {
  ExpectValues(WithTexture(R"(
    static const int2 table[3] = {int2(1, 0), int2(-2, 1), int2(0, 2)};
    float tabled() { float sum = 0; for (int k = 2; k >= 0; --k) sum = sum * 100 + at(table[k]); return sum; }
    void step(inout int2 offset) { offset.x += 1; }
    int twice(int n) { if (n > 1) return 4; return 2 * n; }
    float stepped() { int2 offset = 0; float sum = 0; do { step(offset); sum += at(int2(twice(offset.x), 0)); } while (offset.x < 2); return sum; }
    float jumping(float limit) {
      float sum = 0;
      for (int k = 0; k < 4; ++k) {
        if (k == 1) continue;
        if (sum > limit) break;
        sum += at(int2(k, 0));
      }
      return sum;
    }
    float bounded(int count) { float sum = 0; for (int k = 0; k < count && k < 3; ++k) sum += at(int2(0, k)); return sum; }
    float repeated(int count) {
      float sum = 0;
      for (int n = 0; n < count; ++n) for (int k = 0; k < 2; ++k) sum += image.Load(int3(n, 0, 0), int2(0, k)).r;
      return sum;
    }
    float gathered(int2 offset) { return image.Gather(nearest, float2(4.0 / 8, 2.0 / 4), offset).w; }
  )"),
               {{"tabled()", {332114.0}},
                {"stepped()", {32.0}},
                {"float2(jumping(f(1000)), jumping(f(20)))", {44.0, 28.0}},
                {"float3(bounded(i(0)), bounded(i(2)), bounded(i(9)))", {0.0, 36.0, 69.0}},
                {"repeated(i(3))", {36.0}},
                {"float2(gathered(int2(1, 1)), gathered(int2(i(2), 0)))", {24.0, 15.0}}});
}

TEST(DrawingHlslLegalization, AFilterGetsItsOffsetsFromNestedLoops) {
  const Program program = WithTexture(kCoveringHlslVertexShader + R"(
    float tap(Texture2D source, float2 position, int x, int y) {
      return source.Sample(nearest, position / float2(8, 4), int2(x, y)).r;
    }
    float4 fs(float4 position : SV_Position) : SV_Target {
      float sum = 0;
      for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) sum += tap(image, position.xy, x, y) * (5 + x + 3 * y);
      }
      return sum;
    }
  )");
  const Texture picture({.size = {8, 4, 1}});
  Draw(program, {.colors = {picture}});
  ExpectPixels(picture, [](int column, int row) {
    double sum = 0;
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        sum += ((row + y + 4) % 4 * 10 + (column + x + 8) % 8) * (5 + x + 3 * y);
      }
    }
    return Words(4, sum);
  });
  const std::string spirv = Disassemble(program);
  EXPECT_THAT(spirv, HasSubstr("ConstOffset"));
  EXPECT_THAT(spirv, Not(HasSubstr("OpLoopMerge")));
  EXPECT_THAT(spirv, Not(HasSubstr("VariablePointers")));
}

TEST(DrawingHlslLegalization, AConstantChoiceLeavesOneResourceAndItsLoops) {
  const std::string spirv = Disassemble(Hlsl(R"(
    Texture2D day, night;
    Texture2D sky(bool dark) { if (dark) return night; return day; }
    float4 fs() : SV_Target {
      Texture2D image = sky(false);
      float4 unused = night.Load(0);
      float4 sum = 0;
      for (int k = 0; k < 3; ++k) sum += image.Load(k);
      return sum;
    }
  )"));
  EXPECT_THAT(spirv, Not(HasSubstr("night")));
  EXPECT_THAT(spirv, HasSubstr("OpLoopMerge"));
}

// Lavapipe cannot tell whether this decoration is there.
TEST(DrawingHlslLegalization, NonUniformIndicesReachTheirResources) {
  const auto fragment = [](const std::string& body) {
    return Disassemble(Hlsl(R"(
      Texture2D images[] : register(t0);
      float4 read(Texture2D image) { return image.Load(0); }
      uint slot(uint n) { return NonUniformResourceIndex(n) + 1; }
      float4 fs(uint n : N) : SV_Target { )" +
                            body + "}"));
  };
  const auto is_marked =
      testing::AllOf(HasSubstr("SampledImageArrayNonUniformIndexing"), HasSubstr(" NonUniform\n"));
  EXPECT_THAT(fragment("return images[NonUniformResourceIndex(n)].Load(0);"), is_marked);
  EXPECT_THAT(fragment("uint k = 0; k += slot(n); return read(images[k]);"), is_marked);
  EXPECT_THAT(fragment("return read(images[n]) + slot(n);"), Not(HasSubstr("NonUniform")));
}

TEST(ExecutionHlslLegalization, AnOffsetOnAPathNotTakenMayVary) {
  ExpectValues(WithTexture(R"(
    float sample_if(int2 offset, bool samples) {
      if (samples) return image.SampleLevel(nearest, float2(3.5 / 8, 1.5 / 4), 0, offset).r;
      return offset.x;
    }
  )"),
               {{"sample_if(i(7), false)", {7.0}}, {"sample_if(1, true) - at(1)", {0.0}}});
}

}  // namespace
}  // namespace umber::test
