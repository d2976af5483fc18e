// HLSL's built-in functions, at run time and, where a row has no hidden value, folded.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

TEST(ExecutionHlslIntrinsics, ArgumentsMeetInOneType) {
  ExpectValues(Hlsl(""), {
                             {"max(i(2), 2.5)", {2.5}},
                             {"max(i(-1), u(2))", {0xffffffffU}},
                             {"min(float3(1, 5, 3) * f(1), 2)", {1.0, 2.0, 2.0}},
                             {"max(int3(1, 5, 3) * i(1), int2(4, 4))", {4, 5}},
                             {"sqrt(i(9))", {3.0}},
                             {"lerp(0, float2(4, 8), f(0.25))", {1.0, 2.0}},
                             {"dot(int3(1, 2, 3) * i(1), 2)", {12}},
                             {"max(3000000000, 1)", {3000000000U}},
                         });
}

TEST(ExecutionHlslIntrinsics, Mathematics) {
  ExpectValues(Hlsl(R"(
    static const float kNan = asfloat(u(0x7fc00000));
    float2 Frexp(float x) { float e; float m = frexp(x, e); return float2(m, e); }
    float2 Modf(float x) { int whole; float part = modf(x, whole); return float2(part, whole); }
    float2 SinCos(float x) { float2 r; sincos(x, r.y, r.x); return r; })"),
               {
                   {"float2(min(kNan, 1), max(2, kNan))", {1.0, 2.0}},
                   {"round(float4(0.5, 1.5, 2.5, -2.5) * f(1))", {0.0, 2.0, 2.0, -2.0}},
                   {"fmod(float2(-7, 7) * f(1), float2(3, -3))", {-1.0, 1.0}},
                   {"sign(float3(-2, 0, 2) * f(1))", {-1, 0, 1}},
                   {"sign(uint2(0, 0x80000000) * u(1))", {0, 1}},
                   {"float3(rcp(f(4)), log10(f(1000)), ldexp(f(3), 2))", {0.25, 3.0, 12.0}},
                   {"mad(i(3), 4, 5)", {17}},
                   {"Frexp(f(12))", {0.75, 4.0}},
                   {"Modf(f(-2.25))", {-0.25, -2.0}},
                   {"SinCos(f(0))", {1.0, 0.0}},
                   {"(int3)isfinite(float3(kNan, asfloat(u(0x7f800000)), 1))", {0, 0, 1}},
                   {"(int3)isnormal(float3(kNan, f(0), 1))", {0, 0, 1}},
                   {"lit(f(0.5), 0.5, 3)", {1.0, 0.5, 0.125, 1.0}},
                   {"lit(f(-0.5), 0.5, 3)", {1.0, 0.0, 0.0, 1.0}},
                   {"dst(float4(2, 3, 4, 5) * f(1), float4(6, 7, 8, 9))", {1.0, 21.0, 4.0, 9.0}},
                   {"select(int2(i(0), 7), int2(1, 2), 9)", {9, 2}},
               });
}

// `one` is a float or an int, hidden or not.
void ExpectProducts(const std::string& scalar, const std::string& one) {
  SCOPED_TRACE(one);
  ExpectValues(
      Hlsl("typedef " + scalar + " T;\n#define M matrix<T, 2, 3>(1, 2, 3, 4, 5, 6) * " + one + R"(
    #define V(n, ...) vector<T, n>(__VA_ARGS__)
    #define COLUMN matrix<T, 2, 1>(1, 2)
    #define ROW matrix<T, 1, 2>(3, 4) * )" +
           one + "\n"),
      {
          {"(int2)mul(M, V(3, 1, 10, 100))", {321, 654}},
          {"(int3)mul(V(2, 1, 10), M)", {41, 52, 63}},
          {"(int4)mul(M, transpose(M))", {14, 32, 32, 77}},
          {"(int4)mul(COLUMN, ROW)", {3, 4, 6, 8}},
          {"(int)mul(ROW, COLUMN)", {11}},
          {"(int3)mul(2, M)[1]", {8, 10, 12}},
          {"(int2)mul(M, V(2, 1, 10))", {21, 54}},
          {"(int3)mul(V(3, 1, 10, 100), M)", {41, 52, 63}},
          {"int2(all(M), any(M > 6))", {1, 0}},
      });
}

TEST(ExecutionHlslIntrinsics, ProductsOfEveryShape) {
  ExpectProducts("float", "f(1)");
  ExpectProducts("float", "1");
  ExpectProducts("int", "i(1)");
  ExpectProducts("int", "1");
}

TEST(ExecutionHlslIntrinsics, BitsOfEveryWidth) {
  ExpectValues(Hlsl(R"(
    uint64_t Wide(uint high, uint low) { return (uint64_t)u(high) << 32 | low; }
    uint2 Halves(uint64_t x) { return uint2(x >> 32, x); }
    uint2 Split(double x) { uint2 r; asuint(x, r.y, r.x); return r; })"),
               {
                   {"firstbithigh(int3(-1, -5, 4) * i(1))", {0xffffffffU, 2U, 2U}},
                   {"firstbithigh(vector<uint64_t, 3>(Wide(2, 1), Wide(0, 8), Wide(0, 0)))",
                    {33U, 3U, 0xffffffffU}},
                   {"firstbithigh((int64_t)Wide(0xffffffff, 0xfffffff0))", {3U}},
                   {"firstbitlow(vector<uint64_t, 3>(Wide(2, 0), Wide(1, 8), Wide(0, 0)))",
                    {33U, 3U, 0xffffffffU}},
                   {"countbits(Wide(7, 0x80000001))", {5U}},
                   {"Halves(reversebits(Wide(1, 2)))", {0x40000000U, 0x80000000U}},
                   {"Split(f(1.5))", {0x3ff80000U, 0U}},
                   {"(float)asdouble(u(0), 0x40040000)", {2.5}},
                   {"f32tof16(float2(1, -2) * f(1))", {0x3c00U, 0xc000U}},
                   {"f16tof32(u(0x12343800))", {0.5}},
                   {"(uint)pack_clamp_u8(int4(-5, 300, 1, 2) * i(1))", {0x0201ff00U}},
                   {"unpack_s8s32(u(0x80ff017f))", {127, 1, -1, -128}},
                   {"dot4add_i8packed(u(0xff020304), 0x01010101, 100)", {108}},
                   {"msad4(u(0x00030201), uint2(0x04030201, 0x08070605), uint4(0, 10, 20, 30))",
                    {0U, 13U, 26U, 39U}},
                   {"AddUint64(uint2(u(0xffffffff), 1), uint2(2, 3))", {1U, 5U}},
                   {"D3DCOLORtoUBYTE4(float4(1, 0.5, 0, 1) * f(1))", {0, 127, 255, 255}},
               });
}

TEST(ExecutionHlslIntrinsics, Dot2AddWorksIn32Bits) {
  Program program = Hlsl("");
  program.hlsl->enable_16bit_types = true;
  ExpectValues(program, {{"dot2add((half2)f(200), (half2)f(200), 1.0)", {80001.0}}});
}

}  // namespace
}  // namespace umber::test
