// Entry point: main
// fxc -T ps_5_0 -E main

cbuffer Constants : register(b0) { uint4 tint[1]; };
RWByteAddressBuffer count : register(u2);
ByteAddressBuffer table : register(t1);
Texture2D<float4> photo : register(t0);
SamplerState linear_1 : register(s0);
cbuffer Constants_1 : register(b13) { uint4 scale[1]; };

struct Outputs {
  float4 value : SV_Target1;
};

float4 main_1(float2 uv) {
  float4 _1 = photo.Sample(linear_1, uv);
  uint _2;
  count.InterlockedAdd(0u, 1u, _2);
  uint _3;
  table.GetDimensions(_3);
  return _1 * asfloat(table.Load4(min(_2, _3 / 16u - 1u) * 16u)) * asfloat(tint[0u]) * asfloat(scale[0u].x);
}

Outputs main(float2 uv : TEXCOORD0) {
  float4 result = main_1(uv);
  Outputs outputs = {result};
  return outputs;
}
