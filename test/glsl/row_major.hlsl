// flags: -T cs_6_0
// GLSL calls these matrices `row_major`.
struct Bone {
  float4x4 pose;
  float4 weights;
};
StructuredBuffer<Bone> bones : register(t0);
RWStructuredBuffer<float2x2> turns : register(u1);
struct Light {
  float2x2 cascades[2];
};
cbuffer Scene : register(b0) { Light light; };
groupshared Bone staged[4];

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  staged[i] = bones[i];
  GroupMemoryBarrierWithGroupSync();
  turns[0][i % 2] = staged[3 - i].pose[1].xy + light.cascades[1][0];
}
