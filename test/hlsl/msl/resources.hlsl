// flags: -spirv -T ps_6_2 -enable-16bit-types -fvk-use-dx-layout
cbuffer Frame : register(b0) { float3x4 view; float weights[2]; };
struct Material { float3 color; uint image; };
StructuredBuffer<Material> materials[] : register(t0, space1);
Texture2D images[] : register(t0, space2);
Texture2DArray shadows[2] : register(t1);
SamplerState filtering : register(s2);
SamplerComparisonState comparing : register(s3);
AppendStructuredBuffer<uint16_t> visits : register(u4);
[[vk::constant_id(3)]] const float exposure = 1.5;

float4 main(float3 uv : UV, nointerpolation uint2 id : ID) : SV_Target {
  Material material = materials[id.x][id.y];
  visits.Append(uint16_t(id.x) * uint16_t(id.y));
  float lit = shadows[id.x & 1].SampleCmpLevelZero(comparing, uv, weights[id.y]);
  float4 texel = images[NonUniformResourceIndex(material.image)].Sample(filtering, uv.xy);
  return float4(mul(view, texel) * material.color, lit * exposure);
}
