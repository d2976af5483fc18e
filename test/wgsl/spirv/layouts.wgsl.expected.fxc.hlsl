// Entry point: main
// fxc -T cs_5_1 -E main

RWByteAddressBuffer bodies : register(u0);

struct Body {
  float mass;
  float3 position;
};

groupshared Body nearest;

Body load_parts(uint offset) {
  Body _1 = {asfloat(bodies.Load(offset)), asfloat(bodies.Load3(offset + 16u))};
  return _1;
}

void store_parts(uint offset, Body value) {
  bodies.Store(offset, asuint(value.mass));
  bodies.Store3(offset + 16u, asuint(value.position));
}

void main_1(uint i) {
  uint _1;
  bodies.GetDimensions(_1);
  Body body = load_parts(min(i, _1 / 32u - 1u) * 32u);
  float _2 = body.mass;
  GroupMemoryBarrierWithGroupSync();
  Body _3 = nearest;
  GroupMemoryBarrierWithGroupSync();
  body.mass = _2 + _3.mass;
  store_parts(0u, body);
}

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
  if (i < 1u) {
    nearest = (Body)0;
  }
  GroupMemoryBarrierWithGroupSync();
  main_1(i);
}
