// Multiplies a texture by a colour.
Texture2D image : register(t0);
SamplerState bilinear : register(s1);

cbuffer Material : register(b2) {
  float4 colour;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  return image.Sample(bilinear, uv) * colour;
}
