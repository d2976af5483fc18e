// Entry point: main
// dxc -T ps_6_6 -HV 2021 -E main

Texture2D<float4> maps[4] : register(t0, space0);
SamplerState samplers[2] : register(s0, space1);

struct Outputs {
  float4 value : SV_Target0;
};

float4 read(Texture2D<float4> map, float2 uv) {
  return map.Sample(samplers[1], uv);
}

float4 main_1(float2 uv, uint which) {
  uint _1 = min(which, 3u);
  return read(maps[NonUniformResourceIndex(_1)], uv) + maps[NonUniformResourceIndex(_1)].Load(int3((int2)0, 0));
}

Outputs main(
    float2 uv : TEXCOORD0,
    nointerpolation uint which : TEXCOORD1) {
  float4 result = main_1(uv, which);
  Outputs outputs = {result};
  return outputs;
}
