// flags: -T ps_6_0 -O1experimental
[[vk::combinedImageSampler]] Texture2D color : register(t1);
[[vk::combinedImageSampler]] SamplerState color_sampler : register(s1);
[[vk::image_format("rgba8")]] RWTexture2D<float4> stated;
RWTexture2D<int2> inferred;
[[vk::input_attachment_index(3)]] SubpassInput previous;

void Save(RWTexture2D<float4> target, float4 value) { target[uint2(0, 0)] = value; }

[earlydepthstencil]
float4 main(noperspective centroid float2 uv : UV) : SV_Target2 {
  Save(stated, previous.SubpassLoad());
  inferred[uint2(0, 0)] = 1;
  return color.Sample(color_sampler, uv);
}
