// flags: -T ps_6_0
struct S { int x; };
Texture2D t;
SamplerState s;
groupshared float shared_float;

void main(float3 v : V) {
  S record;
  sin(v, v);
  sin(record);
  cross(v.xy, v);
  transpose(v);
  asuint((double)v.x);
  sincos(v, 1, v);
  InterlockedAdd(shared_float, 1);
  t.Sample(s);
  t.SampleCmp(s, v.xy, 0);
  t.Load<int>(0);
  DebugBreak();
}
