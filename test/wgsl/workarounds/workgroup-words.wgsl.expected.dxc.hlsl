// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

RWByteAddressBuffer data : register(u0, space0);
groupshared uint tile[4];

void main_1() {
  float2 _1 = asfloat(data.Load2(0u));
  tile[2] = asuint(_1.x);
  tile[3] = asuint(_1.y);
  data.Store2(0u, asuint(asfloat(uint2(tile[0], tile[1]))));
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
