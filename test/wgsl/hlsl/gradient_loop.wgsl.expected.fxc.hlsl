// Entry point: main
// fxc -T ps_5_1 -E main

struct Outputs {
  float value : SV_Target0;
};

float main_1(float x) {
  float sum = 0.0f;
  uint2 iterations_left = (uint2)4294967295u;
  [loop] while (sum < 1.0f) {
    uint2 _1 = iterations_left;
    if (!(_1.y != 0u)) break;
    iterations_left = _1 - uint2(1u, uint(_1.x == 0u));
    sum = sum + ddx(sum + x);
  }
  return sum;
}

Outputs main(float x : TEXCOORD0) {
  float result = main_1(x);
  Outputs outputs = {result};
  return outputs;
}
