// Entry point: main
// dxc -T ps_6_6 -HV 2021 -E main

RWByteAddressBuffer hits : register(u0, space0);

struct Outputs {
  float value : SV_Target0;
};

float main_1(float x) {
  if (x < 0.0f) {
    discard;
  }
  float _1 = ddx_fine(x);
  uint _2;
  hits.InterlockedAdd(0u, 1u, _2);
  return _1 + float(_2);
}

Outputs main(float x : TEXCOORD0) {
  float result = main_1(x);
  Outputs outputs = {result};
  return outputs;
}
