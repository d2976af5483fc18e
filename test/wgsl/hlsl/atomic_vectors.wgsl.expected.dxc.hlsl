// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

RWByteAddressBuffer nearest : register(u0, space0);

void main_1(uint i) {
  uint2 _1 = uint2(i, 1u);
  uint64_t _2;
  nearest.InterlockedMin64(i * 8u, (uint64_t(_1.y) << 32u) | uint64_t(_1.x), _2);
  uint64_t _3;
  nearest.InterlockedMax64(0u, (uint64_t(6u) << 32u) | uint64_t(5u), _3);
}

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  main_1(i);
}
