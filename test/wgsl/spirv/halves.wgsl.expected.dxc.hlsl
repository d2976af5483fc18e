// Entry point: main
// dxc -T cs_6_6 -HV 2021 -enable-16bit-types -E main

cbuffer Constants : register(b0, space0) { uint4 global[1]; };
RWByteAddressBuffer global_1 : register(u1, space0);

void function() {
  global_1.Store<float16_t2>(0u, mul(float16_t2(int2(clamp(global_1.Load<float16_t2>(0u), (float16_t2)-65504.0h, (float16_t2)65504.0h))), float16_t2x2(float16_t2(asfloat16(uint16_t(global[0u].x)), asfloat16(uint16_t(global[0u].x >> 16u))), float16_t2(asfloat16(uint16_t(global[0u].y)), asfloat16(uint16_t(global[0u].y >> 16u))))) * 0.5h);
}

[numthreads(1, 1, 1)]
void main() {
  function();
}
