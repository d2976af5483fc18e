// dxc -T vs_6_0 -HV 2021 -E main

struct Outputs {
  float4 result : SV_Position;
};

float squared(float x) {
  precise float _1 = x * x;
  return _1;
}

float4 main_1(float a, float b) {
  float sum = a;
  precise float _1 = sum + squared(a);
  sum = _1;
  precise float exact = sum * 3.0f;
  float loose = a * 5.0f + exact;
  float rough = b * b;
  return float4(exact, loose, rough, 1.0f);
}

Outputs main(
    float a : A,
    float b : B) {
  Outputs outputs = {main_1(a, b)};
  return outputs;
}
