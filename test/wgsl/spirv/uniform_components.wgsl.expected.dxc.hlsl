// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

RWByteAddressBuffer data : register(u0, space0);
cbuffer Constants : register(b1, space0) { uint4 light[2]; };

void main_1() {
  uint _1 = min(uint(clamp(asfloat(data.Load(0u)), 0.0f, 4294967040.0f)), 3u) * 4u;
  data.Store(0u, asuint(asfloat(light[1u].z) + asfloat(light[1u].x) + asfloat(light[_1 / 16u][(_1 / 4u) & 3u])));
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
