// fxc -T ps_5_1 -E main

Texture2D<float4> layers[4] : register(t0);
cbuffer Choice : register(b0) {
  uint near;
  uint far;
};

struct Outputs {
  float4 result : SV_Target;
};

float4 main_1(float4 position) {
  uint2 layer = uint2(0u, near);
  if (position.z > 0.5f) {
    layer = uint2(0u, far);
  }
  return layers[NonUniformResourceIndex(layer.y)].Load(int3(uint2(position.xy), 0u));
}

Outputs main(float4 position : SV_Position) {
  Outputs outputs = {main_1(position)};
  return outputs;
}
