// Entry point: main
// dxc -T ps_6_6 -HV 2021 -E main

cbuffer Constants : register(b0, space1000) { uint4 bias[1]; };

struct Outputs {
  float value : SV_Depth;
};

float main_1() {
  return asfloat(bias[0u].y);
}

Outputs main() {
  float result = main_1();
  Outputs outputs = {result};
  return outputs;
}
