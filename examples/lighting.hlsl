// A pixel shader that adds up point lights, and takes the sun's shadow from a depth map.
struct Light {
  float3 position;
  float range;
  float3 color;
};

cbuffer Frame : register(b0) {
  float4x4 worldToShadow;
  float3 sunColor;
  uint lightCount;
};
StructuredBuffer<Light> lights : register(t1);
Texture2D<float> shadowMap : register(t2);
SamplerComparisonState shadowSampler : register(s3);

void addLight(Light light, float3 place, float3 normal, inout float3 sum) {
  float3 toLight = light.position - place;
  float fade = saturate(1 - length(toLight) / light.range);
  sum += light.color * fade * saturate(dot(normal, normalize(toLight)));
}

float4 main(float3 place : POSITION, float3 normal : NORMAL) : SV_Target {
  float4 inShadow = mul(worldToShadow, float4(place, 1));
  float3 sum = sunColor * shadowMap.SampleCmp(shadowSampler, inShadow.xy, inShadow.z);
  for (uint i = 0; i < lightCount; ++i) {
    addLight(lights[i], place, normal, sum);
  }
  return float4(sum, 1);
}
