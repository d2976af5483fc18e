// flags: -T cs_6_0
struct Particle {
  float3 position;
  bool alive;
  row_major float2x3 basis;
};

cbuffer Frame : register(b1, space2) {
  float4x4 view : packoffset(c1);
  float time : packoffset(c0.z);
};
float gravity;
uint limits[2];

StructuredBuffer<Particle> previous : register(t0);
RWStructuredBuffer<Particle> current : register(u0);
AppendStructuredBuffer<Particle> spawned : register(u1);
ConsumeStructuredBuffer<Particle> pool : register(u2);
globallycoherent RWByteAddressBuffer totals : register(u3);
RWTexture2D<uint> density : register(u4);

template <typename T>
T twice(T value) {
  return value + value;
}

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  uint count, stride;
  previous.GetDimensions(count, stride);
  if (id >= count || id >= limits[1]) return;

  Particle particle = previous[id];
  particle.position = mul(view, float4(particle.position, twice(gravity) * time)).xyz;
  current[current.IncrementCounter()] = particle;
  [branch] if (!particle.alive) spawned.Append(pool.Consume());

  pool.Consume();

  uint before;
  totals.InterlockedAdd(8, 1, before);
  InterlockedMax(density[uint2(id, 0)], before);
}
