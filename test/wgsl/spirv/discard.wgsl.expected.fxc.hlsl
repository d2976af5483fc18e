// Entry point: main
// fxc -T ps_5_1 -E main

RWByteAddressBuffer hits : register(u0, space0);
static bool alive = true;

struct Outputs {
  float value : SV_Target0;
};

float main_1(float x) {
  if (x < 0.0f) {
    alive = false;
  }
  float _1 = ddx_fine(x);
  uint _2;
  if (alive) {
    uint _3;
    hits.InterlockedAdd(0u, 1u, _3);
    _2 = _3;
  } else {
    _2 = 0u;
  }
  return _1 + float(_2);
}

Outputs main(float x : TEXCOORD0) {
  float result = main_1(x);
  Outputs outputs = {result};
  if (!alive) {
    discard;
    return (Outputs)0;
  }
  return outputs;
}
