// flags: -T cs_6_0 -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model -O1experimental
[[vk::constant_id(4)]] const uint width = 16;
globallycoherent RWStructuredBuffer<uint> coherent;
globallycoherent RWBuffer<uint> texels;
RWStructuredBuffer<uint> plain;
groupshared uint total;

[numthreads(width, 1, 1)]
void main() {
  total = texels[0];
  AllMemoryBarrierWithGroupSync();
  coherent[0] = total + plain[0];
  InterlockedAdd(plain[1], 1);
}
