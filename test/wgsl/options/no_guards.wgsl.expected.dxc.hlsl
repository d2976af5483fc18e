// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

RWByteAddressBuffer open : register(u0, space0);
ByteAddressBuffer bounded : register(t1, space0);
Texture2D<uint4> photo : register(t2, space0);

void main_1(uint3 id) {
  while (open.Load(id.x * 8u + min(id.y & 1u, 1u) * 4u) != 0u) {
    open.Store(0u, bounded.Load(id.z * 4u) / photo.Load(int3(id.xy, id.z)).x);
  }
}

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  main_1(id);
}
