// Entry point: main
// fxc -T cs_5_0 -E main

RWByteAddressBuffer total : register(u0);
groupshared uint count;

void main_1() {
  uint _1;
  InterlockedAdd(count, 1u, _1);
  total.Store(0u, _1);
}

[numthreads(16, 1, 1)]
void main(uint local_invocation_index : SV_GroupIndex) {
  if (local_invocation_index < 1u) {
    count = 0u;
  }
  GroupMemoryBarrierWithGroupSync();
  main_1();
}
