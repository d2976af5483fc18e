// flags: -T cs_6_0
struct Particle { float4 position; float4x4 transform; };
cbuffer Frame : register(b0) {
  float4x4 view : packoffset(c0);
  row_major float3x4 bones[2] : packoffset(c4);
  float4 late : packoffset(c12);
};
cbuffer Tight : register(b1) { float first; float3 unaligned; };
StructuredBuffer<Particle> particles : register(t2);
AppendStructuredBuffer<float4> visible : register(u3);
RWByteAddressBuffer least : register(u5);
Texture2D layers[3] : register(t6);
[[vk::constant_id(4)]] const int kLayer = 1;

[numthreads(64, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
  float4 position = mul(view, mul(particles[i].transform, particles[i].position));
  position.xyz += mul(bones[1], late) + unaligned;
  visible.Append(position * layers[kLayer].Load(0));
  least.InterlockedMin(0, -int(i));
}
