// Entry point: main
// dxc -T cs_6_6 -HV 2018 -E main

RWByteAddressBuffer data : register(u0, space0);

void main_1() {
  int4 wide = asint(asuint(unpack_s8s32(int8_t4_packed(data.Load(0u)))) + asuint(dot4add_i8packed(data.Load(4u), 3u, int(0))));
  uint4 narrow = ((data.Load4(0u) > 1u && data.Load4(0u) < 9u) ? data.Load4(0u) : unpack_u8u32(uint8_t4_packed(data.Load(8u)))) + dot4add_u8packed(data.Load(12u), data.Load(0u), 0u);
  data.Store4(0u, uint4(uint(pack_s8(wide)), uint(pack_clamp_s8(wide)), uint(pack_u8(narrow)), uint(pack_u8(min(narrow, (uint4)255u)))));
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
