// Entry point: main
// fxc -T cs_5_1 -E main

ByteAddressBuffer list : register(t0);
RWByteAddressBuffer unlisted : register(u1);
cbuffer Constants : register(b2, space1000) { uint4 buffer_sizes[1]; };

void main_1() {
  unlisted.Store(0u, (buffer_sizes[0u].y - 8u) / 8u);
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
