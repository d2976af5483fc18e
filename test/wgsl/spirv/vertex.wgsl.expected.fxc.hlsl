// Entry point: main
// fxc -T vs_5_1 -E main

cbuffer Constants : register(b0) { uint4 camera[6]; };

struct Varyings {
  float4 position;
  float distances[1];
  uint instance;
};

struct Outputs {
  nointerpolation uint instance : TEXCOORD1;
  precise float4 position : SV_Position;
  float distances : SV_ClipDistance0;
};

Varyings main_1(float3 point_1, uint instance) {
  float4 position = mul(float4(point_1, 1.0f), float4x4(asfloat(camera[0u]), asfloat(camera[1u]), asfloat(camera[2u]), asfloat(camera[3u])));
  Varyings _1 = {position, {dot(position, asfloat(camera[min(instance, 1u) + 4u]))}, instance};
  return _1;
}

Outputs main(
    float3 point_1 : TEXCOORD0,
    uint instance : SV_InstanceID) {
  Varyings result = main_1(point_1, instance);
  Outputs outputs = {result.instance, result.position, result.distances[0]};
  return outputs;
}
