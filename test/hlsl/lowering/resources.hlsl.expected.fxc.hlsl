// fxc -T ps_5_1 -E main

Texture2D<float4> day;
Texture2D<float4> night;
SamplerState smooth;

struct Material {
  uint2 image;
  float gain;
};

struct Outputs {
  float4 result : SV_Target;
};

float4 shade(Material this_1, float2 uv) {
  return day.Sample(smooth, uv, (int2)0) * this_1.gain;
}

float4 shade_1(Material this_1, float2 uv) {
  return day.Sample(smooth, uv, int2(1, 0)) * this_1.gain;
}

float4 main_1(float2 uv) {
  Material material = {(uint2)0u, 2.0f};
  float4 color = (float4)0.0f;
  color = color + shade(material, uv);
  color = color + shade_1(material, uv);
  if (uv.x > 0.0f) {
    material.image = uint2(1u, 0u);
  }
  float4 _1 = color;
  float4 _2;
  if (material.image.x == 0u) {
    _2 = day.Load(int3((int2)0, 0));
  } else {
    _2 = night.Load(int3((int2)0, 0));
  }
  return _1 + _2;
}

Outputs main(float2 uv : UV) {
  Outputs outputs = {main_1(uv)};
  return outputs;
}
