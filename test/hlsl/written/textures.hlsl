// flags: -T ps_6_0
Texture2D<float3> layers[8] : register(t0);
Texture2D<float> shadow : register(t8);
SamplerState smooth : register(s0);
SamplerComparisonState nearer : register(s1);

struct Input {
  float4 position : SV_Position;
  centroid float2 uv : TEXCOORD3;
  nointerpolation uint layer : LAYER;
};

float3 fetch(Texture2D<float3> source, float2 uv) {
  return source.SampleBias(smooth, uv, 0.5, int2(1, -1));
}

[earlydepthstencil]
float4 main(Input input, out uint coverage : SV_Coverage) : SV_Target1 {
  precise float lit = 0;
  [unroll(4)] for (int i = 0; i < 3; ++i) lit += shadow.SampleCmpLevelZero(nearer, input.uv, i);
  [unroll(4)] for (uint j = 0; j < input.layer; ++j) lit *= 0.5;
  clip(lit - 0.1);
  coverage = 1;
  return float4(fetch(layers[NonUniformResourceIndex(input.layer)], input.uv), lit);
}
