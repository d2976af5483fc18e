// Entry point: main
// fxc -T ps_5_1 -E main

Texture2DArray<float4> layers : register(t0);
TextureCube<float> shadow : register(t1);
SamplerState linear_1 : register(s2);
SamplerComparisonState compare : register(s3);
RWTexture2D<unorm float4> swapped : register(u4);

struct Outputs {
  float value : SV_Depth;
};

float main_1(float3 p) {
  uint4 _1;
  layers.GetDimensions(0u, _1.x, _1.y, _1.z, _1.w);
  float4 color = layers.SampleBias(linear_1, float3(p.xy, _1.z - 1u), clamp(p.z, -16.0f, 15.99f), int2(1, 2));
  uint4 _2;
  layers.GetDimensions(0u, _2.x, _2.y, _2.z, _2.w);
  swapped[_2.xy] = color + shadow.Gather(linear_1, p);
  return shadow.Sample(linear_1, p) * shadow.SampleCmpLevelZero(compare, p, 0.5f);
}

Outputs main(float3 p : TEXCOORD0) {
  float result = main_1(p);
  Outputs outputs = {result};
  return outputs;
}
