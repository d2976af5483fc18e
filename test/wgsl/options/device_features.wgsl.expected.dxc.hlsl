// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

cbuffer Constants : register(b0, space0) { uint4 weights[1]; };
RWByteAddressBuffer total : register(u1, space0);
RWTexture2D<uint4> image : register(u2, space0);
groupshared uint seen;

void main_1() {
  total.Store(0u, total.Load(0u) + dot((weights[0u].y << uint4(24u, 16u, 8u, 0u)) >> 24u, (seen << uint4(24u, 16u, 8u, 0u)) >> 24u));
  uint2 _1;
  image.GetDimensions(_1.x, _1.y);
  image[uint2((int2)0)] = image.Load(int2(min(asuint((int2)1), _1 - 1u)));
}

[numthreads(1, 1, 1)]
void main(uint local_invocation_index : SV_GroupIndex) {
  seen = 0u;
  GroupMemoryBarrierWithGroupSync();
  main_1();
}
