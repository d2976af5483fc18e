// fxc -T ps_5_1 -E main

Texture2D<float4> layers[8] : register(t0);
Texture2D<float4> shadow : register(t8);
SamplerState smooth : register(s0);
SamplerComparisonState nearer : register(s1);

struct Input {
  float4 position;
  float2 uv;
  uint layer;
};

struct Outputs {
  float4 result : SV_Target1;
  uint coverage : SV_Coverage;
};

float3 fetch(uint2 source, float2 uv) {
  return layers[NonUniformResourceIndex(source.y)].SampleBias(smooth, uv, 0.5f, int2(1, -1)).xyz;
}

float4 main_1(Input input, inout uint coverage) {
  precise float lit_1 = 0.0f;
  [unroll(4)] for (int i = 0; i < 3; i = i + 1) {
    precise float _1 = lit_1 + shadow.SampleCmpLevelZero(nearer, input.uv, float(i));
    lit_1 = _1;
  }
  for (uint j = 0u; j < input.layer; j = j + 1u) {
    precise float _2 = lit_1 * 0.5f;
    lit_1 = _2;
  }
  if (lit_1 - 0.1f < 0.0f) {
    discard;
  }
  coverage = 1u;
  uint _3 = input.layer;
  return float4(fetch(uint2(0u, _3), input.uv), lit_1);
}

[earlydepthstencil]
Outputs main(
    float4 position : SV_Position,
    centroid float2 uv : TEXCOORD3,
    nointerpolation uint layer : LAYER) {
  Input _1 = {position, uv, layer};
  uint _2;
  float4 _3 = main_1(_1, _2);
  Outputs outputs = {_3, _2};
  return outputs;
}
