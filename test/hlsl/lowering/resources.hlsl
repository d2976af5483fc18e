// flags: -T ps_6_0
Texture2D day, night;
SamplerState smooth;

struct Material {
  Texture2D image;
  float gain;
  float4 shade(float2 uv, int dx) { return gain * image.Sample(smooth, uv, int2(dx, 0)); }
};

float4 main(float2 uv : UV) : SV_Target {
  Material material = {day, 2};
  float4 color = 0;
  for (int dx = 0; dx < 2; ++dx) color += material.shade(uv, dx);
  if (uv.x > 0) material.image = night;
  return color + material.image.Load(0);
}
