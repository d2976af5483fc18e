// Built-in functions on numbers, with arguments that tell each from its near relations.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

TEST(ExecutionBuiltins, BitFieldsAreCutToTheWord) {
  ExpectValues({}, {{"extractBits(u(0xABCD1234), u(8), u(12))", {0xD12}},
                    {"extractBits(i(0xF00), u(8), u(4))", {-1}},
                    {"extractBits(u(0xABCD1234), u(24), u(20))", {0xAB}},
                    {"extractBits(i(-0x10000000), u(24), u(20))", {-16}},
                    {"extractBits(u(0xABCD1234), u(36), u(4))", {0}},
                    {"extractBits(u(0xABCD1234), u(0), u(99))", {0xABCD1234}},
                    {"extractBits(u(0xABCD1234), u(4), u(0xFFFFFFFE))", {0xABCD123}},
                    {"extractBits(vec2(i(0x70), 0x80), 4, u(4))", {7, -8}},
                    {"insertBits(u(0x11111111), 0xABC, u(8), u(8))", {0x1111BC11}},
                    {"insertBits(u(0x11111111), 0xABC, u(28), u(8))", {0xC1111111}},
                    {"insertBits(u(0x11111111), 0xABC, u(36), u(8))", {0x11111111}},
                    {"insertBits(u(0x11111111), 0xABC, u(0), u(36))", {0xABC}},
                    {"insertBits(vec2(i(0), -1), vec2(5), u(4), 4)", {0x50, 0xFFFFFF5F}}});
}

TEST(ExecutionBuiltins, BitCounts) {
  ExpectValues({}, {{"countLeadingZeros(vec4(u(0), 1, 0x00F00000, 0x80000000))", {32, 31, 8, 0}},
                    {"countLeadingZeros(vec3(i(0), -1, 255))", {32, 0, 24}},
                    {"countTrailingZeros(vec3(u(0), 1, 0x80000000))", {32, 0, 31}},
                    {"countTrailingZeros(i(-8))", {3}},
                    {"firstLeadingBit(vec3(u(0), 6, 0xFFFFFFFF))", {-1, 2, 31}},
                    {"firstLeadingBit(vec4(i(0), -1, 6, -6))", {-1, -1, 2, 2}},
                    {"firstTrailingBit(vec2(i(0), 12))", {-1, 2}},
                    {"countOneBits(i(-2))", {31}},
                    {"reverseBits(u(6))", {0x60000000}}});
}

TEST(ExecutionBuiltins, Packing) {
  ExpectValues({}, {{"pack4xI8(vec4(i(1), -1, 0x180, -2))", {0xFE80FF01}},
                    {"pack4xU8(vec4(u(1), 0x102, 3, 0x1FF))", {0xFF030201}},
                    {"pack4xI8Clamp(vec4(i(1), -200, 200, -2))", {0xFE7F8001}},
                    {"pack4xU8Clamp(vec4(u(1), 0x102, 3, 0x80000000))", {0xFF03FF01}},
                    {"unpack4xI8(u(0xFE7F8001))", {1, -128, 127, -2}},
                    {"unpack4xU8(u(0xFE7F8001))", {1, 128, 127, 254}},
                    {"dot4I8Packed(u(0xFF020380), u(0x05FE0702))", {-5 - 4 + 21 - 256}},
                    {"dot4U8Packed(u(0xFF020380), u(0x05FE0702))", {1275 + 508 + 21 + 256}},
                    {"pack4x8unorm(vec4(f(0.2), -1, 1, 2))", {0xFFFF0033}},
                    {"pack4x8snorm(vec4(f(0), -1, 1, -2))", {0x817F8100}},
                    {"pack2x16unorm(vec2(f(0.2), 2))", {0xFFFF3333}},
                    {"pack2x16snorm(vec2(f(-1), 2))", {0x7FFF8001}},
                    {"pack2x16float(vec2(f(1), -2))", {0xC0003C00}},
                    {"unpack4x8unorm(u(0xFFFF0033))", {0.2, 0.0, 1.0, 1.0}},
                    {"unpack4x8snorm(u(0x807F8100))", {0.0, -1.0, 1.0, -1.0}},
                    {"unpack2x16unorm(u(0xFFFF3333))", {0.2, 1.0}},
                    {"unpack2x16snorm(u(0x7FFF8001))", {-1.0, 1.0}},
                    {"unpack2x16float(u(0xC0003C00))", {1.0, -2.0}}});
}

TEST(ExecutionBuiltins, Integers) {
  ExpectValues({}, {{"abs(vec2(i(-3), -2147483648))", {3, INT32_MIN}},
                    {"abs(u(0xFFFFFFFD))", {0xFFFFFFFD}},
                    {"sign(vec3(i(-5), 0, 5))", {-1, 0, 1}},
                    {"vec2(min(i(-1), 1), max(i(-1), 1))", {-1, 1}},
                    {"vec2(min(u(0xFFFFFFFF), 1), max(u(0xFFFFFFFF), 1))", {1, 0xFFFFFFFF}},
                    {"clamp(vec3(i(-9), 0, 9), vec3(-2), vec3(2))", {-2, 0, 2}},
                    {"clamp(i(0), i(5), i(3))", {3}},
                    {"clamp(u(0xFFFFFFFF), u(5), u(3))", {3}},
                    {"dot(vec3(i(1), -2, 3), vec3(100, 10, 1))", {83}},
                    {"dot(vec2(u(0x80000000), 2), vec2(2, 3))", {6}}});
}

TEST(ExecutionBuiltins, Selection) {
  ExpectValues({}, {{"select(1, 2, u(1) == 1)", {2}},
                    {"select(vec2(1, 2), vec2(3, 4), u(1) == 0)", {1, 2}},
                    {"select(vec2(1, 2), vec2(3, 4), vec2(u(1), 0) == vec2(1))", {3, 2}},
                    {"u32(all(vec2(u(1) == 1, false)))", {0}},
                    {"u32(any(vec2(u(1) == 1, false)))", {1}},
                    {"vec2u(vec2(all(u(1) == 1), any(u(1) == 0)))", {1, 0}}});
}

TEST(ExecutionBuiltins, Rounding) {
  ExpectValues(
      {}, {{"round(vec4(f(0.5), 1.5, 2.5, -2.5))", {0.0, 2.0, 2.0, -2.0}},
           {"vec3(floor(f(-1.5)), ceil(f(1.5)), trunc(f(-1.5)))", {-2.0, 2.0, -1.0}},
           {"fract(f(-1.25))", {0.75}},
           {"vec2(modf(f(-1.25)).fract, modf(f(-1.25)).whole)", {-0.25, -1.0}},
           {"frexp(vec2(f(12), 0.125)).fract", {0.75, 0.5}},
           {"frexp(vec2(f(12), 0.125)).exp", {4, -2}},
           {"ldexp(vec2(f(3), 3), vec2(i(2), -1))", {12.0, 1.5}},
           {"quantizeToF16(vec2(f(2048.5), 1.5))", {2048.0, 1.5}},
           {"saturate(vec3(f(-1), 0.25, 2))", {0.0, 0.25, 1.0}},
           {"clamp(vec2(f(-3), 3), vec2(-1), vec2(2))", {-1.0, 2.0}},
           {"vec4(abs(f(-2)), sign(f(-2)), min(f(1), 2), max(f(1), 2))", {2.0, -1.0, 1.0, 2.0}}});
}

TEST(ExecutionBuiltins, Interpolation) {
  ExpectValues({}, {{"mix(vec2(f(0), 10), vec2(4, 20), f(0.25))", {1.0, 12.5}},
                    {"mix(vec2(f(0), 10), vec2(4, 20), vec2(0.5, 1))", {2.0, 20.0}},
                    {"step(vec3(f(1)), vec3(0, 1, 2))", {0.0, 1.0, 1.0}},
                    {"smoothstep(f(0), f(4), f(1))", {0.15625}},
                    {"smoothstep(f(4), f(0), f(1))", {0.84375}},
                    {"fma(f(2), 3, 4)", {10.0}}});
}

TEST(ExecutionBuiltins, Geometry) {
  ExpectValues({}, {{"cross(vec3(f(1), 2, 3), vec3(4, 5, 6))", {-3.0, 6.0, -3.0}},
                    {"vec2(length(vec2(f(3), 4)), length(f(-2)))", {5.0, 2.0}},
                    {"distance(vec2(f(4), 6), vec2(1, 2))", {5.0}},
                    {"normalize(vec2(f(3), 4))", {0.6, 0.8}},
                    {"faceForward(vec2(f(1), 2), vec2(1, 0), vec2(1, 0))", {-1.0, -2.0}},
                    {"reflect(vec2(f(1), -1), vec2(0, 1))", {1.0, 1.0}},
                    {"refract(vec2(f(0.8), -0.6), vec2(0, 1), 0.75)", {0.6, -0.8}}});
}

TEST(ExecutionBuiltins, Transcendentals) {
  ExpectValues({},
               {{"vec3(sin(f(1)), cos(f(1)), tan(f(1)))", {0.84147, 0.54030, 1.55741}},
                {"vec3(asin(f(0.5)), acos(f(0.5)), atan(f(1)))", {0.52360, 1.04720, 0.78540}},
                {"vec3(sinh(f(1)), cosh(f(1)), tanh(f(1)))", {1.17520, 1.54308, 0.76159}},
                {"vec3(asinh(f(1)), acosh(f(2)), atanh(f(0.5)))", {0.88137, 1.31696, 0.54931}},
                {"atan2(f(1), f(-1))", {2.35619}},
                {"vec4(exp(f(1)), exp2(f(3)), log(f(2)), log2(f(8)))", {2.7183, 8.0, 0.6931, 3.0}},
                {"vec3(pow(f(2), 5), sqrt(f(9)), inverseSqrt(f(4)))", {32.0, 3.0, 0.5}},
                {"vec2(degrees(f(1)), radians(f(180)))", {57.29578, 3.14159}}});
}

}  // namespace
}  // namespace umber::test
