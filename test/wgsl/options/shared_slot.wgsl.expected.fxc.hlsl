// Entry point: main
// fxc -T ps_5_1 -E main

cbuffer Constants : register(b0) { uint4 tint[1]; };
ByteAddressBuffer scale : register(t0);

struct Outputs {
  float4 value : SV_Target0;
};

float4 main_1() {
  return asfloat(tint[0u]) * asfloat(scale.Load(0u));
}

Outputs main() {
  float4 result = main_1();
  Outputs outputs = {result};
  return outputs;
}
