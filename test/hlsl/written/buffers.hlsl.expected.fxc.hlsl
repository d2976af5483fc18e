// fxc -T cs_5_1 -E main

cbuffer Frame : register(b1, space2) {
  column_major float4x4 view : packoffset(c1);
  float time : packoffset(c0.z);
};
float gravity;
uint limits[2];

struct Particle {
  float3 position;
  uint alive;
  row_major float2x3 basis;
};

StructuredBuffer<Particle> previous : register(t0);
RWStructuredBuffer<Particle> current : register(u0);
AppendStructuredBuffer<Particle> spawned : register(u1);
ConsumeStructuredBuffer<Particle> pool : register(u2);
globallycoherent RWByteAddressBuffer totals : register(u3);
RWTexture2D<uint> density : register(u4);

struct Particle_1 {
  float3 position;
  bool alive;
  float2x3 basis;
};

float twice(float value) {
  return value + value;
}

void main_1(uint id) {
  uint count;
  uint2 _1;
  previous.GetDimensions(_1.x, _1.y);
  count = _1.x;
  if (id >= count || id >= limits[1]) {
    return;
  }
  Particle_1 particle = {previous[id].position, bool(previous[id].alive), previous[id].basis};
  particle.position = mul(view, float4(particle.position, twice(gravity) * time)).xyz;
  Particle_1 _2 = particle;
  int _3 = int(current.IncrementCounter());
  uint _4 = asuint(_3);
  current[_4].position = _2.position;
  current[_4].alive = uint(_2.alive);
  current[_4].basis = _2.basis;
  [branch] if (!particle.alive) {
    Particle _5 = pool.Consume();
    Particle _6 = {_5.position, uint(bool(_5.alive)), _5.basis};
    spawned.Append(_6);
  }
  Particle _7 = pool.Consume();
  uint before;
  uint _8;
  totals.InterlockedAdd(8u, 1u, _8);
  before = _8;
  uint _9;
  InterlockedMax(density[uint2(id, 0u)], before, _9);
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  main_1(id.x);
}
