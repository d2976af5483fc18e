// Operators and conversions, above all where SPIR-V leaves undefined what WGSL defines.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

constexpr int32_t kLowest = INT32_MIN;

TEST(ExecutionArithmetic, DivisionByZeroOrWithOverflowGivesTheDividend) {
  ExpectValues({"const lowest = i32(-2147483648);"},
               {{"i(-7) / i(2)", {-3}},
                {"i(7) / i(-1)", {-7}},
                {"i(7) / i(0)", {7}},
                {"i(lowest) / i(-1)", {kLowest}},
                {"i(lowest) / -1", {kLowest}},
                {"i(lowest) / i(2)", {kLowest / 2}},
                {"u(0xFFFFFFFE) / u(2)", {0x7FFFFFFF}},
                {"u(0x80000000) / u(0xFFFFFFFF)", {0}},
                {"u(7) / u(0)", {7}},
                {"vec3(9, lowest, 9) / vec3(i(0), -1, -3)", {9, kLowest, -3}},
                {"vec2(8u, 9u) / u(0)", {8, 9}},
                {"12 / vec2(i(0), 4)", {12, 3}}});
}

TEST(ExecutionArithmetic, RemainderTakesTheDividendsSignOrIsZero) {
  ExpectValues({"const lowest = i32(-2147483648);"},
               {{"vec4(7, -7, 7, -7) % vec4(i(3), 3, -3, -3)", {1, -1, 1, -1}},
                {"i(-7) % 3", {-1}},
                {"i(7) % i(0)", {0}},
                {"i(lowest) % i(-1)", {0}},
                {"u(0xFFFFFFFF) % u(10)", {5}},
                {"vec2(7u, 7u) % vec2(u(0), 4)", {0, 3}},
                {"vec2(5.5, -5.5) % vec2(f(-2), 2)", {1.5, -1.5}}});
}

TEST(ExecutionArithmetic, ShiftCountsWrap) {
  ExpectValues({}, {{"u(3) << u(33)", {6}},
                    {"u(0x80000000) >> u(63)", {1}},
                    {"i(-16) >> u(34)", {-4}},
                    {"i(-16) >> 2", {-4}},
                    {"vec3(1i) << vec3(u(31), 32, 36)", {kLowest, 1, 16}}});
}

TEST(ExecutionArithmetic, FloatsSaturateToTheNearestIntegerThatBothTypesHold) {
  ExpectValues({}, {{"i32(f(-2.9))", {-2}},
                    {"i32(f(3e9))", {2147483520}},
                    {"i32(f(-3e9))", {kLowest}},
                    {"u32(f(3e9))", {3000000000U}},
                    {"u32(f(5e9))", {4294967040U}},
                    {"u32(f(-7))", {0}},
                    {"vec3i(vec3(f(1e30), -1e30, 5.5))", {2147483520, kLowest, 5}},
                    {"vec3u(vec3(f(1e30), -1e30, 5.5))", {4294967040U, 0, 5}}});
}

TEST(ExecutionArithmetic, OtherConversions) {
  ExpectValues({}, {{"f32(i(-3))", {-3.0}},
                    {"f32(u(0x80000000))", {2147483648.0}},
                    {"u32(i(-1))", {0xFFFFFFFF}},
                    {"vec2f(vec2(i(0), -4) != vec2(0))", {0.0, 1.0}},
                    {"vec3u(vec3<bool>(vec3(f(0), -0.0, 0.25)))", {0, 0, 1}},
                    {"i32(bool(u(2)))", {1}},
                    {"bitcast<vec2i>(vec2(f(1), -2))", {0x3F800000, 0xC0000000}}});
}

TEST(ExecutionArithmetic, OperatorsFollowTheirOperandsType) {
  ExpectValues({}, {{"i(2147483647) + 1", {kLowest}},
                    {"u(0) - 1", {0xFFFFFFFF}},
                    {"-vec2(i(3), -4) * 2", {-6, 8}},
                    {"1 - vec2(f(3), 5) / 2", {-0.5, -1.5}},
                    {"vec4(u(12) & 10, u(12) | 10, u(12) ^ 10, ~u(1))", {8, 14, 6, -2}},
                    {"vec3u(vec3(i(-1) < 0, u(0xFFFFFFFF) < 1, f(-1) < 0))", {1, 0, 1}},
                    {"vec3u(vec3(i(-1), 0, 1) <= vec3(0))", {1, 1, 0}},
                    {"vec3u(vec3(u(0), 1, 0xFFFFFFFF) > vec3(1))", {0, 0, 1}},
                    {"vec3u(vec3(f(-1), 0, 1) >= vec3(0))", {0, 1, 1}},
                    {"vec2u(vec2(u(1) == 1, false) == vec2(true))", {1, 0}},
                    {"vec2u(!vec2(u(1) == 1, false) | vec2(false))", {0, 1}}});
}

TEST(ExecutionArithmetic, Matrices) {
  ExpectValues({"fn m() -> mat2x3f { return mat2x3(f(1), 2, 3, 4, 5, 6); }"},
               {{"m() * vec2(1, 10)", {41.0, 52.0, 63.0}},
                {"vec3(1, 10, 100) * m()", {321.0, 654.0}},
                {"(transpose(m()) * m())[1]", {32.0, 77.0}},
                {"(m() + 2 * m())[1]", {12.0, 15.0, 18.0}},
                {"(m() - m() * 3)[0]", {-2.0, -4.0, -6.0}},
                {"determinant(mat2x2(f(1), 2, 3, 4))", {-2.0}}});
}

TEST(ExecutionArithmetic, HalfPrecision) {
  ExpectValues({"enable f16; fn h(x: f32) -> f16 { return f16(f(x)); }"},
               {{"f32(h(1.5) * 3h + h(0.25))", {4.75}},
                {"bitcast<u32>(vec2(h(2048.5), 0))", {0x6800}},
                {"bitcast<u32>(vec2(h(1), -2h))", {0xC0003C00}},
                {"vec4f(bitcast<vec4h>(vec2(u(0xC0003C00), 0x42003800)))", {1.0, -2.0, 0.5, 3.0}},
                {"vec2(i32(h(-65504)), i32(h(65504)))", {-65504, 65504}},
                {"u32(h(-3))", {0}},
                {"mat2x2f(mat2x2h(mat2x2(f(1), 2, 3, 4)) * 2h)[1]", {6.0, 8.0}},
                {"f32(dot(vec2(h(2), 3), vec2(4, 5)))", {23.0}},
                {"f32(modf(h(2.5)).fract)", {0.5}},
                {"f32(saturate(h(2.5)))", {1.0}}});
}

TEST(ExecutionArithmetic, HalvesInBuffersAreTwoBytesWide) {
  const Buffer halves({0x11112222, 0x33334444, 0x55556666, 0x77778888});
  Dispatch({R"(
    enable f16;
    struct Halves { skipped: f16, scalar: f16, vector: vec3h }
    @group(0) @binding(0) var<storage, read_write> halves: Halves;
    @group(0) @binding(1) var<uniform> columns: mat3x2h;
    @compute @workgroup_size(1) fn main() {
      halves.scalar = columns[2].y;
      halves.vector = vec3(columns[1], columns[0].x);
    })",
            {Storage(halves), Uniform({0x40003C00, 0x44004200, 0x46004500})}});
  EXPECT_TRUE(Holds(halves.Read(), {0x46002222, 0x33334444, 0x44004200, 0x77773C00}));
}

}  // namespace
}  // namespace umber::test
