// Entry point: main
// dxc -T vs_6_6 -HV 2021 -E main

ByteAddressBuffer corners : register(t0, space0);
cbuffer Constants : register(b0, space1000) { uint4 constants[3]; };

struct Outputs {
  float4 value : SV_Position;
};

float4 main_1(uint index) {
  return asfloat(corners.Load2(min(index, constants[0u].y / 8u - 1u) * 8u)).xyxy * asfloat(uint4(constants[0u].z, constants[0u].w, constants[1u].x, constants[1u].y))[min(index, 3u)];
}

Outputs main(uint index : SV_VertexID) {
  float4 result = main_1(index + constants[0u].x);
  Outputs outputs = {result};
  return outputs;
}
