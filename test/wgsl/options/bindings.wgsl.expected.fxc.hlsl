// Entry point: main
// fxc -T ps_5_1 -E shade

cbuffer Constants : register(b5, space2) { uint4 tint[1]; };
ByteAddressBuffer scale : register(t0);
ByteAddressBuffer unlisted : register(t2);
Texture2D<float4> video : register(t0, space3);
Texture2D<float4> plane1 : register(t1, space3);
cbuffer Constants_1 : register(b0, space4) { uint4 external_parameters[18]; };

struct Outputs {
  float4 value : SV_Target0;
};

float4 main() {
  return asfloat(tint[0u]) * asfloat(scale.Load(0u)) * asfloat(unlisted.Load(0u)) * float(external_parameters[0u].zw.x);
}

Outputs shade() {
  float4 result = main();
  Outputs outputs = {result};
  return outputs;
}
