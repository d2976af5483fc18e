// The methods of HLSL's textures and buffers.
#include "test/execution/harness/expect.h"
#include "test/execution/harness/numbered_texture.h"

namespace umber::test {
namespace {

TEST(ExecutionHlslMethods, TexturesAreSampledAndLoaded) {
  ExpectFragmentValues(
      Hlsl(R"(
    Texture2DArray<float4> t : register(t0);
    SamplerState s : register(s1);
    Texture2D<float2> pairs : register(t2);
    static const float3 at = float3(5.75 / 8, 1.75 / 4, 2);
    static const float2 stride = float2(0.25, 0);
    uint4 Size(uint level) { uint4 r; t.GetDimensions(level, r.x, r.y, r.z, r.w); return r; }
    float2 FloatSize() { float2 r; pairs.GetDimensions(r.x, r.y); return r; })",
           {Sampled(NumberedTexture(k2dArray)), Sampler(VK_FILTER_NEAREST),
            Sampled(NumberedTexture(k2d))}),
      {
          {"t.Sample(s, at)", Texel(215.0)},
          {"t.Sample(s, at, int2(-2, 1))", Texel(223.0)},
          {"t.SampleLevel(s, at, f(1))", Texel(1202.0)},
          {"t.SampleGrad(s, at, stride, stride)", Texel(1202.0)},
          {"t.SampleBias(s, at + float3((pixel.x - 0.5) * stride, 0), 1)", Texel(2201.0)},
          {"t.CalculateLevelOfDetailUnclamped(s, pixel.x * stride * 8)", {4.0}},
          {"t.Load(int4(i(3), 1, 4, 1))", Texel(1413.0)},
          {"t.Load(int4(i(3), 1, 4, 0), int2(1, 2))", Texel(434.0)},
          {"t[uint3(u(3), 1, 4)].y", {10413.0}},
          {"pairs.mips[1][uint2(u(2), 1)]", {1012.0, 11012.0}},
          {"t.GatherGreen(s, at)", {10225.0, 10226.0, 10216.0, 10215.0}},
          {"t.Gather(s, at, int2(i(-1), 0))", {224.0, 225.0, 215.0, 214.0}},
          {"t.GatherRed(s, at, int2(i(-1), 0), 0, int2(1, 0), int2(0, -1))",
           {224.0, 226.0, 217.0, 205.0}},
          {"t.GatherRed(s, at, int2(-1, 0), 0, int2(1, 0), int2(0, -1))",
           {214.0, 215.0, 216.0, 205.0}},
          {"Size(u(1))", {4U, 2U, 5U, 3U}},
          {"FloatSize()", {8.0, 4.0}},
      });
}

TEST(ExecutionHlslMethods, TexelsAreWrittenAndUpdatedAtomically) {
  const Texture texture({.format = VK_FORMAT_R32_SINT, .size = {3, 1, 1}}, {5, 6, 7});
  ExpectValues(Hlsl(R"(
    RWTexture2D<int> t : register(u0);
    int Min(uint x, int value) { int old; InterlockedMin(t[uint2(x, 0)], value, old); return old; })",
                    {Storage(texture)}),
               {{"Min(u(0), -3)", {5}}, {"t[uint2(1, 0)] += i(10)", {16}}});
  EXPECT_TRUE(Holds(texture.Read(), {-3, 16, 7}));
}

TEST(ExecutionHlslMethods, ByteAddressBuffersHoldAnyType) {
  const Buffer buffer(Sequence(0, 200));
  ExpectValues(Hlsl(R"(
    RWByteAddressBuffer bytes : register(u0);
    struct Mixed { int first; uint64_t wide; bool flag; };
    struct Long { int items[80]; };
    int3 Flatten(Mixed m) { return int3(m.first, m.wide >> 32, m.flag); }
    int Copy() { bytes.Store(400, bytes.Load<Long>(u(8))); return bytes.Load(400 + 79 * 4); }
    int2 Extremes() {
      int2 old;
      bytes.InterlockedMin(4, i(-2), old.x);
      bytes.InterlockedMin(4, u(9), old.y);
      return old;
    }
    uint Size() { uint size; bytes.GetDimensions(size); return size; })",
                    {Storage(buffer)}),
               {
                   {"bytes.Load3(u(8))", {2U, 3U, 4U}},
                   {"bytes.Load<int2x3>(u(40))[0]", {10, 12, 14}},
                   {"Flatten(bytes.Load<Mixed>(u(16)))", {4, 7, 1}},
                   {"Copy()", {81}},
                   {"Extremes()", {1, -2}},
                   {"bytes.Load(4)", {9U}},
                   {"Size()", {800U}},
               });
}

TEST(ExecutionHlslMethods, SixteenBitStoresKeepTheirNeighbours) {
  const Buffer buffer({0x11112222, 0x33334444, 0x55556666, 0x77770888});
  Program program = Hlsl(R"(
    RWByteAddressBuffer bytes : register(u0);
    uint Store(uint at) { bytes.Store(at, uint16_t3(1, 2, 3)); return bytes.Load<uint16_t>(at + 6); })",
                         {Storage(buffer)});
  program.hlsl->enable_16bit_types = true;
  ExpectValues(program, {{"Store(u(2))", {0x6666U}}, {"Store(u(8))", {0x7777U}}});
  EXPECT_TRUE(Holds(buffer.Read(), {0x00012222, 0x00030002, 0x00020001, 0x77770003}));
}

TEST(ExecutionHlslMethods, CountersPickElements) {
  const Buffer items({10, 20, 30});
  const Buffer counter({2});
  ExpectValues(Hlsl(R"(
    [[vk::binding(0), vk::counter_binding(1)]] RWStructuredBuffer<int> items;
    uint2 Size() { uint2 r; items.GetDimensions(r.x, r.y); return r; })",
                    {Storage(items), Storage(counter)}),
               {
                   {"items[items.IncrementCounter()]", {30}},
                   {"items.DecrementCounter()", {2U}},
                   {"items.Load(items.DecrementCounter())", {20}},
                   {"Size()", {3U, 4U}},
               });
  EXPECT_TRUE(Holds(counter.Read(), {1}));
}

TEST(ExecutionHlslMethods, WavesCountAndCompare) {
  const Buffer out(Sequence(0, 16));
  Dispatch(Hlsl(R"(
    RWStructuredBuffer<uint4> results : register(u0);
    [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
      const bool2 equal = WaveActiveAllEqual(uint2(7, id));
      results[id] = uint4(WaveActiveCountBits(id != 1), WavePrefixCountBits(id != 1),
                          equal.x * 10 + equal.y, WaveReadLaneAt(uint2x2(0, 0, 0, id), 3 - id)._22);
    })",
                {Storage(out)}));
  EXPECT_TRUE(Holds(out.Read(), {3, 0, 10, 3, 3, 1, 10, 2, 3, 1, 10, 1, 3, 2, 10, 0}));
}

TEST(ExecutionHlslMethods, InlineSpirvRuns) {
  if (ThroughHlsl()) GTEST_SKIP() << "only Vulkan has this";
  ExpectValues(Hlsl(R"(
    template <typename T> [[vk::ext_instruction(/* OpSMod */ 139)]] T Modulo(T a, T b);
    [[vk::ext_instruction(/* FMix */ 46, "GLSL.std.450")]] float Mix(float a, float b, float t);
    [[vk::ext_instruction(/* OpCompositeExtract */ 81)]] int Lane(int3 v, [[vk::ext_literal]] uint lane);
    [[vk::ext_instruction(/* OpStore */ 62)]] void Put([[vk::ext_reference]] int to, int value);
    [[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 groups;
    int Stored(int value) { int x = 0; Put(x, value); return x; })"),
               {
                   {"Modulo(i(17), i(5))", {2}},
                   {"Mix(2, 4, f(0.5))", {3.0}},
                   {"Lane(int3(4, 5, i(6)), 1 + 1)", {6}},
                   {"Stored(i(8))", {8}},
                   {"groups", {1U, 1U, 1U}},
               });
}

}  // namespace
}  // namespace umber::test
