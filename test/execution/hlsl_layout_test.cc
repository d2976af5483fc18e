// Where HLSL's buffers hold their parts. Each word of a buffer holds its own offset in bytes.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

Words Offsets() {
  Words words;
  for (int offset = 0; offset < 512; offset += 4) words.emplace_back(1.0 * offset);
  return words;
}

struct Layout {
  const char* name;
  BufferLayout layout;
  // Of the fields from `b` to `g`, and then the last element of `g`.
  std::vector<double> in_constants;
  std::vector<double> in_storage;
};

class ExecutionHlslLayouts : public testing::TestWithParam<Layout> {};

TEST_P(ExecutionHlslLayouts, PlaceEachKindOfField) {
  Program program = Hlsl(R"(
    struct Inner { float3 v; };
    struct S { float a; float3 b; Inner c; float2x3 d; row_major float2x3 e; float f[3]; float2 g[2]; };
    ConstantBuffer<S> constants : register(b0);
    StructuredBuffer<S> storage : register(t1);
    float4 first(S s) { return float4(s.b.x, s.c.v.x, s.d._11, s.e._11); }
    float3 second(S s) { return float3(s.f[0], s.g[0].x, s.g[1].y); })",
                         {Uniform(Offsets()), Storage(Buffer(Offsets()))});
  program.hlsl->vulkan.layout = GetParam().layout;
  const std::vector<double>& c = GetParam().in_constants;
  const std::vector<double>& s = GetParam().in_storage;
  ExpectValues(program, {{"first(constants)", {c[0], c[1], c[2], c[3]}},
                         {"second(constants)", {c[4], c[5], c[6]}},
                         {"first(storage[0])", {s[0], s[1], s[2], s[3]}},
                         {"second(storage[0])", {s[4], s[5], s[6]}}});
}

INSTANTIATE_TEST_SUITE_P(Execution, ExecutionHlslLayouts,
                         testing::Values(Layout{"Relaxed",
                                                BufferLayout::kRelaxed,
                                                {4, 16, 32, 80, 112, 160, 180},
                                                {4, 16, 32, 64, 96, 112, 124}},
                                         Layout{"DirectX",
                                                BufferLayout::kDirectX,
                                                {4, 16, 32, 80, 112, 160, 180},
                                                {4, 16, 28, 52, 76, 88, 100}},
                                         Layout{"OpenGl",
                                                BufferLayout::kOpenGl,
                                                {16, 32, 48, 96, 128, 176, 196},
                                                {16, 32, 48, 80, 112, 128, 140}},
                                         Layout{"Scalar",
                                                BufferLayout::kScalar,
                                                {4, 16, 28, 52, 76, 88, 100},
                                                {4, 16, 28, 52, 76, 88, 100}}),
                         [](const auto& info) { return info.param.name; });

TEST(ExecutionHlslBuffers, MatricesFollowTheirMajorness) {
  ExpectValues(Hlsl(R"(
    cbuffer C : register(b0) { float2x3 by_columns; row_major float2x3 by_rows; })",
                    {Uniform(Offsets())}),
               {{"by_columns[1]", {4.0, 20.0, 36.0}}, {"by_rows[u(1)]", {64.0, 68.0, 72.0}}});
}

TEST(ExecutionHlslBuffers, Direct3dFillsTheLastRegisterOfAnArray) {
  Program program = Hlsl(R"(
    struct Inner { float x; };
    cbuffer C : register(b0) { float a[2]; float b; float1x2 row; float c; Inner inner; float d; })",
                         {Uniform(Offsets())});
  program.hlsl->vulkan.layout = BufferLayout::kDirectX;
  ExpectValues(program, {{"float4(a[1], b, row[0])", {16.0, 20.0, 32.0, 48.0}},
                         {"float3(c, inner.x, d)", {52.0, 64.0, 68.0}}});
}

TEST(ExecutionHlslBuffers, StatedOffsets) {
  ExpectValues(
      Hlsl(R"(
    float x : register(c10);
    float y;
    float z : register(c1);
    cbuffer C : register(b1) { float late : packoffset(c3.y); float2 early : packoffset(c1.z); })",
           {Uniform(Offsets()), Uniform(Offsets())}),
      {{"float3(x, y, z)", {160.0, 164.0, 16.0}}, {"float3(late, early)", {52.0, 24.0, 28.0}}});
}

TEST(ExecutionHlslBuffers, BoolsAndIntegerMatricesAreWords) {
  const Buffer buffer({0, 5, 1, 2, 3, 4, 9, 9, 9, 9, 9, 9});
  Dispatch(Hlsl(R"(
    struct S { bool2 flags; row_major int2x2 m; };
    RWStructuredBuffer<S> data : register(u0);
    [numthreads(1, 1, 1)] void main() {
      S s = data[0];
      s.m = transpose(s.m);
      data[1] = s;
    })",
                {Storage(buffer)}));
  EXPECT_TRUE(Holds(buffer.Read(), {0, 5, 1, 2, 3, 4, 0, 1, 1, 3, 2, 4}));
}

TEST(ExecutionHlslBuffers, PushConstantsAndSpecializationDefaults) {
  if (ThroughHlsl()) GTEST_SKIP() << "Direct3D has neither";
  Program program = Hlsl(R"(
    struct S { float a; [[vk::offset(24)]] float2 b; float c; };
    [[vk::push_constant]] S pushed;
    [[vk::constant_id(70000)]] const int special = -3;)");
  program.immediates = Sequence(0.0, 16);
  ExpectValues(program, {{"float3(pushed.b, pushed.c)", {6.0, 7.0, 8.0}}, {"2 * special", {-6}}});
}

TEST(ExecutionHlslLayout, Direct3dPacksMembersIntoAMatrixsLastRegister) {
  Program program = Hlsl(R"(
    struct Ends { float first; row_major float2x3 m; };
    cbuffer Packed : register(b0) {
      row_major float3x2 m; float2 after_matrix;
      row_major float2x3 list[2]; float after_array;
      Ends ends; float after_struct;
    };
    float2 sum(float3x2 whole) { return whole[0] + whole[2]; })",
                         {Uniform(Offsets())});
  program.hlsl->vulkan.layout = BufferLayout::kDirectX;
  ExpectValues(program,
               {{"float4(after_matrix, after_array, after_struct)", {40.0, 44.0, 108.0, 156.0}},
                {"sum(m)", {32.0, 40.0}},
                {"float2(list[u(1)][u(1)][2], ends.m._23)", {104.0, 152.0}}});
}

TEST(ExecutionHlslBuffers, MatricesOfIntegersAreColumnMajorToo) {
  Words numbers;
  for (int i = 0; i < 32; ++i) numbers.emplace_back(i);
  Program program = Hlsl(R"(
    cbuffer C : register(b0) { int3x2 m; bool2x2 flags; };
    RWStructuredBuffer<int3x2> all : register(u1);
    void twice(inout int2 row) { row *= 2; }
    int4 write() {
      all[1] = m;
      twice(all[1][i(2)]);
      InterlockedAdd(all[1][0][1], 100);
      all[1]._m10 = -1;
      return int4(all[1][2], all[1][0].y, all[1][1].x);
    })",
                         {Uniform(numbers), Storage(Buffer(numbers))});
  program.hlsl->vulkan.layout = BufferLayout::kDirectX;
  ExpectValues(program, {{"m[2]", {2, 6}},
                         {"m[i(1)][i(1)]", {5}},
                         {"transpose(m)[1]", {4, 5, 6}},
                         {"int2(flags[1])", {1, 1}},
                         {"all[2][1]", {13, 16}},
                         {"write()", {4, 12, 104, -1}}});
}

TEST(ExecutionHlslBuffers, SpecializationConstantsSizeArrays) {
  if (ThroughHlsl()) GTEST_SKIP() << "Direct3D has none";
  ExpectValues(Hlsl(R"(
    [[vk::constant_id(3)]] const int n = 3;
    groupshared int tile[n][n + 1];
    int sum() {
      int squares[2 * n];
      for (int k = 0; k < 2 * n; ++k) squares[k] = tile[k / 2][k % 2 + 2] = k * k;
      return squares[i(5)] + tile[i(1)][3];
    })"),
               {{"sum()", {34}}});
}

}  // namespace
}  // namespace umber::test
