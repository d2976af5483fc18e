// flags: -T ps_6_0
vk::SampledTexture2D<float4> image;

float4 main(float2 uv : UV) : SV_Target { return image.Sample(uv); }
