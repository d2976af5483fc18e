// flags: -T ps_6_0
// Signed arithmetic, `abs` and `%` stay HLSL's own. A bias is clamped, at once if it is constant.
Texture2D colors : register(t0);
SamplerState filtering : register(s0);

float4 main(float3 at : AT, nointerpolation int n : N) : SV_Target {
  int whole = abs(-n * 3 + 1) % n;
  float4 color = colors.SampleBias(filtering, at.xy, at.z % 2);
  return color + colors.SampleBias(filtering, at.xy, 40) * whole;
}
