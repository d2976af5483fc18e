// Entry point: main
// fxc -T cs_5_1 -E main

RWByteAddressBuffer floats : register(u0);
RWByteAddressBuffer ints : register(u1);

typedef float Array[2];

struct Pair {
  float low;
  float high[2];
};

static const float constant[5] = {0.1f, 1e-45f, 3.4028235e+38f, -0.0f, 16777216.0f};

Array halves(float x) {
  float _1 = x / 2.0f;
  float _2[2] = {x / 2.0f, x - 2.0f * (_1 < 0.0f ? ceil(_1) : floor(_1))};
  return _2;
}

void main_1(uint i) {
  int a = asint(ints.Load(0u));
  int _1 = max(a, -a);
  ints.Store4(0u, asuint(int4(-a * 3 + (a - -2), max(a, int(-2147483647 - 1)), int(-8) >> (i & 31u), _1 - int(5) * (_1 / 5))));
  float3x2 m = float3x2(asfloat(floats.Load2(0u)), asfloat(floats.Load2(8u)), asfloat(floats.Load2(16u)));
  floats.Store2(0u, asuint(mul(float3(1.0f, 2.0f, 3.0f), m)));
  floats.Store2(8u, asuint(mul(m, asfloat(floats.Load2(8u))).xz));
  floats.Store2(16u, asuint(mul(transpose(m), m)[1]));
  Pair pair = {constant[i], halves(asfloat(floats.Load(24u)))};
  floats.Store2(24u, asuint((asfloat(floats.Load2(0u)) < asfloat(floats.Load2(8u)) && bool2(true, false)) ? -(-asfloat(floats.Load2(24u))) : (float2)pair.high[1]));
}

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
  main_1(i);
}
