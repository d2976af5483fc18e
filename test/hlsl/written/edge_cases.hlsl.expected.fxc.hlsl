// fxc -T ps_5_1 -E main

Texture2D<float4> colors : register(t0);
SamplerState filtering : register(s0);

struct Outputs {
  float4 result : SV_Target;
};

float4 main_1(float3 at, int n) {
  int whole = abs(-n * 3 + 1) % n;
  float4 color = colors.SampleBias(filtering, at.xy, clamp(at.z % 2.0f, -16.0f, 15.99f));
  return color + colors.SampleBias(filtering, at.xy, 15.99f) * float(whole);
}

Outputs main(
    float3 at : AT,
    nointerpolation int n : N) {
  Outputs outputs = {main_1(at, n)};
  return outputs;
}
