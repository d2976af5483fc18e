// flags: -T ps_6_6 -O1experimental
// Each heap takes the next free binding of the default set.
float4 tint;

float4 main(float2 uv : UV) : SV_Target {
  Texture2D image = ResourceDescriptorHeap[1];
  SamplerState bilinear = SamplerDescriptorHeap[2];
  return image.Sample(bilinear, uv) * tint;
}
