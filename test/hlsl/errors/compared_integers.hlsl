// flags: -T ps_6_7 -spirv
Texture2D<uint> counts;
SamplerComparisonState less;

float main(float2 uv : UV) : SV_Target {
  return counts.SampleCmp(less, uv, 0.5);
}
