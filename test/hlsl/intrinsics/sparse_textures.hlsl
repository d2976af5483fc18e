// flags: -T ps_6_8 -O1experimental
Texture2D<float4> t;
SamplerComparisonState less;
vk::SampledTexture2D<float2> combined;
Texture2DMS<float> samples;
[[vk::input_attachment_index(1)]] SubpassInput<float> previous;

float4 main(float2 uv : UV) : SV_Target {
  uint status;
  const float lit = t.SampleCmp(less, uv, 0.5, int2(1, -1), 2.0, status);
  if (!CheckAccessFullyMapped(status)) return combined.Gather(uv, 0, 1, 2, 3);
  return float4(combined[uint2(uv)] + samples.GetSamplePosition(1), lit, previous.SubpassLoad());
}
