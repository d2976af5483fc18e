// What the WGSL writer must lower, run as HLSL that is written as WGSL and read back.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

Program ThroughWgslText(std::string source, std::vector<Binding> bindings = {}) {
  Program program = Hlsl(std::move(source), std::move(bindings));
  program.route = Route::kWgsl;
  return program;
}

// Each word holds its own offset in bytes.
Words FloatOffsets() {
  Words words;
  for (int offset = 0; offset < 256; offset += 4) words.emplace_back(1.0 * offset);
  return words;
}

TEST(ExecutionWgslOutput, ConstantsKeepOffsetsThatWgslWouldAlign) {
  ExpectValues(ThroughWgslText(R"(
    cbuffer Loose : register(b0) { float a; float3 b; float2x2 m; float2 c[2]; };
    cbuffer Late : register(b1) { float last : packoffset(c2.y); float2 first : packoffset(c0.z); };)",
                               {Uniform(FloatOffsets()), Uniform(FloatOffsets())}),
               {{"b", {4.0, 8.0, 12.0}},
                {"b[i(2)]", {12.0}},
                {"m[i(1)]", {20.0, 36.0}},
                {"c[i(1)]", {64.0, 68.0}},
                {"float3(first, last)", {8.0, 12.0, 36.0}}});
}

TEST(ExecutionWgslOutput, StoresReachPackedVectorsAndColumnsOfRows) {
  const Buffer buffer(FloatOffsets());
  Program program = ThroughWgslText(R"(
    struct S { float3 v; float2x3 m; };
    RWStructuredBuffer<S> s : register(u0);
    [numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) {
      s[1].v.zx = float2(-1, -2);
      s[zero].m[zero + 1] = s[1].v;
    })",
                                    {Storage(buffer)});
  program.hlsl->vulkan.layout = BufferLayout::kScalar;
  Dispatch(program);
  Words expected = FloatOffsets();
  expected[9] = expected[4] = -2.0;
  expected[6] = 40.0;
  expected[11] = expected[8] = -1.0;
  EXPECT_TRUE(Holds(buffer.Read(), expected));
}

TEST(ExecutionWgslOutput, PlainIntegersCanBeAtomic) {
  const Buffer buffer(Words{5, 6, 7, 8, 9, 0, 0, 0, -3, 0});
  Dispatch(ThroughWgslText(R"(
    struct S { uint plain; uint counted; uint pair[2]; };
    RWStructuredBuffer<S> s : register(u0);
    [numthreads(1, 1, 1)] void main() {
      InterlockedAdd(s[0].counted, 10);
      uint missed, hit;
      InterlockedCompareExchange(s[0].pair[0], 99, 1, missed);
      InterlockedCompareExchange(s[0].pair[1], 8, 2, hit);
      S copy = s[0];
      copy.plain = missed * 100 + hit;
      s[1] = copy;
    })",
                           {Storage(buffer)}));
  EXPECT_TRUE(Holds(buffer.Read(), {5, 16, 7, 2, 708, 16, 7, 2, -3, 0}));
}

TEST(ExecutionWgslOutput, BytesCanBeComparedWithASign) {
  const Buffer buffer(Words{-3, 4});
  Dispatch(ThroughWgslText(R"(
    RWByteAddressBuffer bytes : register(u0);
    [numthreads(1, 1, 1)] void main() {
      bytes.InterlockedMax(0, int(2));
      bytes.InterlockedMin(4, int(-7));
    })",
                           {Storage(buffer)}));
  EXPECT_TRUE(Holds(buffer.Read(), {2, -7}));
}

TEST(ExecutionWgslOutput, CasesFallIntoAndOutOfTheDefault) {
  ExpectValues(ThroughWgslText(R"(
    int path(int n) {
      int seen = 0;
      switch (n) {
        case 1: seen += 1;
        default: seen += 10; if (n == 7) break;
        case 2: case 3: seen += 100;
        case 4: seen += 1000; break;
        case 5: seen = -1;
      }
      return seen;
    })"),
               {{"int4(path(i(1)), path(i(2)), path(i(4)), path(i(5)))", {1111, 1100, 1000, -1}},
                {"int2(path(i(6)), path(i(7)))", {1110, 10}}});
}

TEST(ExecutionWgslOutput, WhatWgslWouldEvaluateEarlyIsLeftForRunTime) {
  ExpectValues(ThroughWgslText(R"(
    static float far = 1.#INF;
    float endless(int n) { while (true) { if (n++ > 2) return n; } }
    int unused_division(int n) { int zero = 0; return n > 0 ? n : n / zero; })"),
               {{"asuint(far)", {0x7f800000U}},
                {"asuint(f(1) * 3.402823466e38)", {0x7f7fffffU}},
                {"endless(i(0))", {4.0}},
                {"unused_division(i(3))", {3}},
                {"clamp(f(5), 3, 1)", {1.0}},
                {"-u(1)", {0xffffffffU}},
                {"int2(isinf(far * f(1)), isnan(f(1)))", {1, 0}}});
}

TEST(ExecutionWgslOutput, OutsideABufferAReadIsZeroAndAWriteIsDropped) {
  const Buffer pairs({1, 2, 3, 4});
  const Buffer bytes({5, 6});
  ExpectValues(ThroughWgslText(R"(
    struct Pair { int a, b; };
    RWStructuredBuffer<Pair> pairs : register(u0);
    RWByteAddressBuffer bytes : register(u1);
    void Set(out int place) { place = 9; }
    int Write(int at) { Pair p = {7, 7}; pairs[at] = p; Set(pairs[at].b); return 0; }
    int Whole(int at) { Pair p = pairs[at]; return p.a + p.b; }
    uint Add(uint at) { uint old = 8; bytes.InterlockedAdd(at, 10, old); return old; }
    uint Swap(uint at) { uint old = 8; bytes.InterlockedCompareExchange(at, 0, 3, old); return old; })",
                               {Storage(pairs), Storage(bytes)}),
               {{"int3(pairs[u(1)].b, pairs[u(2)].b, pairs[i(-1)].a)", {4, 0, 0}},
                {"int2(Whole(i(1)), Whole(i(2)))", {7, 0}},
                {"bytes.Load2(u(4))", {6, 0}},
                {"Write(i(2)) + Add(u(8)) + Swap(u(8))", {0}},
                {"Swap(u(4))", {6}}});
  EXPECT_TRUE(Holds(pairs.Read(), {1, 2, 3, 4}));
  EXPECT_TRUE(Holds(bytes.Read(), {5, 6}));
}

TEST(ExecutionWgslOutput, OutsideATextureALoadIsZero) {
  ExpectValues(ThroughWgslText("Texture2D<float4> t : register(t0);",
                               {Sampled(Texture({.size = {1, 1, 1}}, {5.0, 0.0, 0.0, 0.0}))}),
               {{"float2(t[uint2(u(0), 0)].r, t[uint2(u(1), 0)].r)", {5.0, 0.0}},
                {"t.Load(int3(i(-1), 0, 0)).r + t.Load(int3(0, 0, i(1))).r", {0.0}},
                {"t.Load(int3(i(-1), 0, i(0)), int2(1, 0)).r", {5.0}}});
}

}  // namespace
}  // namespace umber::test
