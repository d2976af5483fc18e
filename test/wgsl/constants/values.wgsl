// Each assertion's value is worked out by hand from the specification.
enable f16;

// Integers.
const_assert -7 / 2 == -3 && -7 % 2 == -1;
const_assert 2147483647i + 1i == -2147483648;
const_assert 0u - 1u == 4294967295;
const_assert abs(i32(-2147483648)) == -2147483648;
const_assert -8 >> 100 == -1 && (0 << 100) == 0;
const_assert dot(vec3(1, 2, 3), vec3(4, -5, 6)) == 12;

// Bits.
const_assert all(firstLeadingBit(vec4(0i, -1i, -2i, 5i)) == vec4(-1, -1, 0, 2));
const_assert firstTrailingBit(0u) == 0xffffffff && countTrailingZeros(8) == 3;
const_assert extractBits(0xf0i, 4, 4) == -1 && extractBits(0xf0u, 4, 4) == 15;
const_assert insertBits(0xffffu, 0x12, 4, 8) == 0xf12f;
const_assert reverseBits(6u) == 0x60000000;
const_assert bitcast<u32>(1.0) == 0x3f800000 && bitcast<u32>(4000000000) == 4000000000;
const_assert bitcast<u32>(vec2(1h, -2h)) == 0xc0003c00;

// Packing.
const_assert pack4x8unorm(vec4(0, 0.5, 1, 2)) == 0xffff8000;
const_assert pack2x16snorm(vec2(-2, 1)) == 0x7fff8001;
const_assert pack4xI8Clamp(vec4(-200, -1, 1, 200)) == 0x7f01ff80;
const_assert all(unpack4x8snorm(0x7f008180) == vec4(-1, -1, 0, 1));
const_assert dot4I8Packed(0x01ff0280, 0x02020202) == -252;

// Floats round to their own type at each step.
const_assert 2048h + 1h == 2048h && 16777216f + 1f == 16777216f;
const_assert quantizeToF16(0.1f) == 0x1.998p-4f;
const_assert all(round(vec4(0.5, 1.5, 2.5, -1.5)) == vec4(0, 2, 2, -2));
const_assert -5.5 % 2 == -1.5 && fract(-0.25) == 0.75;
const_assert frexp(12.0).fract == 0.75 && frexp(12.0).exp == 4 && ldexp(0.75, 4) == 12;
const_assert modf(-2.5).fract == -0.5 && modf(-2.5).whole == -2;
const_assert smoothstep(4, 0, 1) == 0.84375 && mix(2, 10, 0.25) == 4;
const_assert i32(1e20f) == 2147483520 && u32(1e20f) == 4294967040 && u32(1e20) == 4294967295;

// Geometry.
const m = mat2x3(1, 2, 3, 4, 5, 6);
const_assert all(m * vec2(1, 10) == vec3(41, 52, 63));
const_assert all(vec3(1, 10, 100) * m == vec2(321, 654));
const_assert all((transpose(m) * m)[1] == vec2(32, 77));
const_assert determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18;
const_assert all(cross(vec3(1, 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3));
const_assert distance(vec2(1, 1), vec2(4, 5)) == 5;
const_assert all(reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1));
const_assert all(refract(vec2(1, 0), vec2(0, 1), 2) == vec2(0, 0));

// The best overload keeps abstract arguments abstract, and otherwise prefers i32.
const_assert max(1, 4000000000000) == 4000000000000;
const_assert select(1, 2.5, true) == 2.5;
const_assert countLeadingZeros(1) - 32i == -1;
