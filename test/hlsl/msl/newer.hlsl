// flags: -spirv -T cs_6_0
globallycoherent RWStructuredBuffer<uint> flags;
RWTexture2D<uint> counts;

[numthreads(8, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  uint before;
  InterlockedAdd(counts[id], 1, before);
  DeviceMemoryBarrier();
  flags[id.x] = before;
}
