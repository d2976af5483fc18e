// flags: -T ps_6_0 -spirv
// The default output: no calls or variables, and neither the dead texture nor the dead input.
struct Light { float3 direction; float3 colour; };
cbuffer Frame : register(b0) { Light lights[2]; float cutoff; uint bounces; };
Texture2D albedo : register(t1);
Texture2D detail : register(t2);
SamplerState smooth : register(s3);

float3 Shade(Light light, float3 normal, float2 detail_uv, bool has_detail) {
  float facing = dot(normal, light.direction);
  if (facing < cutoff) return 0;
  if (has_detail) facing *= detail.Sample(smooth, detail_uv).r;
  return light.colour * facing;
}

float4 main(float3 normal : NORMAL, float2 uv : UV0, float2 detail_uv : UV1) : SV_Target {
  float3 sum = 0;
  [unroll] for (int i = 0; i < 2; ++i) sum += Shade(lights[i], normalize(normal), detail_uv, false);
  for (uint bounce = 0; bounce < bounces; ++bounce) sum += sum * (cutoff + 1);
  return float4(sum * albedo.Sample(smooth, uv).rgb, 1);
}
