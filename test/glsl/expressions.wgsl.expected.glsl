// Entry point: main
#version 310 es
// compute shader
precision highp float;
precision highp int;

layout(local_size_x = 2, local_size_y = 3, local_size_z = 1) in;
layout(std430, binding = 0) coherent buffer Block {
  uvec2 packed_1;
  int length_1;
  vec2 member;
  uint count;
} data;
uint table[100];

uvec2 to_highp(uvec2 x) { return x; }

uint[100] zero() {
  uint elements[100];
  for (int element = 0; element < 100; ++element) elements[element] = 0u;
  return elements;
}

int integer_dot(ivec2 _1, ivec2 _2) {
  ivec2 _3 = _1 * _2;
  return _3.x + _3.y;
}

void main_1(uint _1) {
  uvec2 v = data.packed_1;
  bvec2 mask = bvec2(uvec2(lessThan(v, uvec2(3u))) & uvec2(not(equal(v, uvec2(_1)))));
  data.packed_1 = mix(uvec2(1u) << (v & 31u), to_highp(uvec2(bitCount(v))), mask);
  int _2 = data.length_1;
  data.length_1 = min(max(_2 - 5 * (_2 / 5), -2147483647 - 1), int(table[_1])) + integer_dot(ivec2(v), ivec2(2));
  data.member = data.member * uintBitsToFloat(v) + vec2(roundEven(float(_1)));
  uint _3 = atomicAdd(data.count, 0u - 1u);
  table[1] = bitfieldExtract(_3, 2, int(min(_1, 30u)));
  groupMemoryBarrier(); barrier();
}

void main() {
  table = zero();
  main_1(gl_LocalInvocationIndex);
}
