// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

ByteAddressBuffer list : register(t0, space0);
RWByteAddressBuffer unlisted : register(u1, space0);
cbuffer Constants : register(b2, space1000) { uint4 buffer_sizes[1]; };

void main_1() {
  unlisted.Store(0u, (buffer_sizes[0u].y - 8u) / 8u);
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
