// flags: -T lib_6_5 -fspv-target-env=vulkan1.2 -spirv
// What may change behind the optimizer's back is read as often as the source reads it.
struct Pair { uint values[2]; };
globallycoherent RWStructuredBuffer<uint> flag : register(u0);
globallycoherent RWStructuredBuffer<Pair> pairs : register(u1);
RWStructuredBuffer<float> results : register(u2);

[shader("compute")] [numthreads(1, 1, 1)]
void wait_and_read(uint i : SV_GroupIndex) {
  while (flag[0] != 1) {}
  Pair pair = pairs[0];
  pair.values[i] = 0;
  results[0] = pair.values[flag[1]];
}

struct Attributes { float2 uv; };

[shader("intersection")]
void nearer() {
  results[0] = RayTCurrent();
  ReportHit(1, 0, (Attributes)0);
  results[1] = RayTCurrent();
}
