// HLSL's stage values, buffers and shared memory, where a target has to reach them in another way.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

// In a framebuffer of 4 by 4, `across` is x at each corner. The corners' w differ, so that
// interpolating it gives a pixel's x only without perspective.
const std::string kLeaningTriangle = R"(
  float across(uint k) { return k == 1 ? 8 : 0; }
  float4 corner(uint k) { return float4(k == 1 ? 3 : -1, k == 2 ? 3 : -1, 0.25, 1) * (k == 1 ? 2 : 1); }
)";

// What interpolating `across` with perspective gives.
double WithPerspective(int x) {
  const double weight = (x + 0.5) / 8;
  return 8 * weight / (2 - weight);
}

// In whole sixteenths.
double Sixteenths(double value) { return static_cast<int>(value * 16); }

TEST(DrawingHlslInterface, AnArrayOfStructsIsInterpolated) {
  const Texture color(kColor);
  Draw(Hlsl(kLeaningTriangle + R"(
    struct Light { float2 way; float fade; };
    float4 vs(uint k : SV_VertexID, out Light lights[2] : LIGHT) : SV_Position {
      Light made[2] = { 1, 2, 3, across(k), 5, across(k) };
      lights = made;
      return corner(k);
    }
    float4 fs(Light lights[2] : LIGHT) : SV_Target {
      return float4(floor(16 * float2(lights[1].way.x, lights[1].fade)), round(lights[0].way));
    })"),
       {.colors = {color}});
  ExpectPixels(color, [](int x, int) {
    return Words{Sixteenths(WithPerspective(x)), Sixteenths(WithPerspective(x)), 1.0, 2.0};
  });
}

TEST(DrawingHlslInterface, EachFieldInAnArrayHasItsOwnInterpolation) {
  if (ThroughHlsl()) GTEST_SKIP() << "HLSL output refuses it";
  const Texture color(kColor);
  Draw(Hlsl(kLeaningTriangle + R"(
    struct S { float plain; noperspective float2x2 even; nointerpolation float fixed; int whole; bool on; };
    float4 vs(uint k : SV_VertexID, out S s[2] : S) : SV_Position {
      s[0] = (S)0;
      S made = { across(k), 0, 0, across(k), 0, 7 + k, -9 - (int)k, true };
      s[1] = made;
      return corner(k);
    }
    float4 fs(S s[2] : S) : SV_Target {
      return float4(floor(16 * s[1].plain), round(16 * s[1].even._21), s[1].fixed, s[1].whole * s[1].on);
    })"),
       {.colors = {color}});
  ExpectPixels(color, [](int x, int) {
    return Words{Sixteenths(WithPerspective(x)), Sixteenths(x + 0.5), 7.0, -9.0};
  });
}

TEST(DrawingHlslInterface, AnInputIsIndexedInTwoBranches) {
  const Texture color(kColor);
  Program program = Hlsl(kLeaningTriangle + R"(
    float4 vs(uint k : SV_VertexID, out nointerpolation float4 a[2] : A) : SV_Position {
      a[0] = 10;
      a[1] = 20;
      return corner(k);
    }
    float4 fs(nointerpolation float4 a[2] : A, float4 at : SV_Position) : SV_Target {
      int x = (int)at.x;
      if (x > 1) return a[x & 1];
      return a[~x & 1];
    })");
  program.route = Route::kMinifiedWgsl;
  Draw(program, {.colors = {color}});
  ExpectPixels(color, [](int x, int) { return Words(4, x == 0 || x == 3 ? 20.0 : 10.0); });
}

// The halves from 1 to 8, and then zeros.
Words CountingHalves() {
  Words words = {0x40003c00, 0x44004200, 0x46004500, 0x48004700};
  words.resize(16, 0);
  return words;
}

Program WithHalves(std::string source, std::vector<Binding> bindings) {
  Program program = Hlsl(std::move(source), std::move(bindings));
  program.hlsl->enable_16bit_types = true;
  return program;
}

// The member that follows an array within its last row makes WGSL read the buffer as words.
TEST(ExecutionHlslInterface, AVectorOfHalvesCanStartWithinAWord) {
  Program program = WithHalves(R"(
    cbuffer C : register(b0) { half a; half2 b; half c; half d; half3 e; float f0[2]; float g; };)",
                               {Uniform(CountingHalves())});
  program.hlsl->vulkan.layout = BufferLayout::kDirectX;
  ExpectValues(
      program,
      {{"float2(b)", {2.0, 3.0}}, {"float3(e)", {6.0, 7.0, 8.0}}, {"float(e[u(1)])", {7.0}}});
}

TEST(ExecutionHlslInterface, AVectorCanStartWithinARow) {
  if (ThroughHlsl()) GTEST_SKIP() << "Direct3D has no such layout";
  Program program =
      Hlsl("cbuffer C : register(b0) { float a; float4 b; float c[2]; float4 d[2]; };",
           {Uniform({0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0,
                     15.0})});
  program.hlsl->vulkan.layout = BufferLayout::kScalar;
  ExpectValues(program, {{"b", {1.0, 2.0, 3.0, 4.0}}, {"d[u(1)]", {11.0, 12.0, 13.0, 14.0}}});
}

TEST(ExecutionHlslInterface, HalvesAreReadAndWrittenInBytes) {
  const Buffer buffer({0x40003c00, 0x44004200, 0x46004500, 0x48004700});
  Program program = WithHalves(R"(
    RWByteAddressBuffer bytes : register(u0);
    float Store(uint at) { bytes.Store(at, half2(-1, -2)); return bytes.Load<half>(at + 4); })",
                               {Storage(buffer)});
  ExpectValues(program, {{"float(bytes.Load<half>(2))", {2.0}},
                         {"float3(bytes.Load<half3>(u(6)))", {4.0, 5.0, 6.0}},
                         {"Store(u(0))", {3.0}},
                         {"Store(u(10))", {8.0}}});
  EXPECT_TRUE(Holds(buffer.Read(), {0xc000bc00U, 0x44004200, 0xbc004500U, 0x4800c000}));
}

TEST(ExecutionHlslInterface, ABarrierCanDependOnWhatTheGroupShares) {
  const Buffer buffer(Words{3, 0, 0, 0});
  Program program = Hlsl(R"(
    RWStructuredBuffer<uint> data : register(u0);
    groupshared uint rounds[2], arrived, passed[4];
    [numthreads(4, 1, 1)] void main(uint k : SV_GroupIndex) {
      if (k == 0) { rounds[1] = data[0]; arrived = 0; }
      GroupMemoryBarrierWithGroupSync();
      uint count = rounds[1], value = k;
      InterlockedAdd(arrived, 1);
      GroupMemoryBarrierWithGroupSync();
      if (arrived != 4) return;
      for (uint i = 0; i < count; ++i) {
        passed[k] = value;
        GroupMemoryBarrierWithGroupSync();
        value = passed[(k + 1) % 4];
        GroupMemoryBarrierWithGroupSync();
      }
      data[k] = value;
    })",
                         {Storage(buffer)});
  program.route = Route::kWgsl;
  Dispatch(program);
  EXPECT_TRUE(Holds(buffer.Read(), {3, 0, 1, 2}));
}

}  // namespace
}  // namespace umber::test
