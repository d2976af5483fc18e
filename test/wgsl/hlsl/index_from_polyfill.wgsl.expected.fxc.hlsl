// Entry point: main
// fxc -T cs_5_1 -E main

RWByteAddressBuffer counts : register(u0);
RWByteAddressBuffer floats : register(u1);

struct ModfResult {
  float fract;
  float whole;
};

void main_1() {
  uint _1 = min(min(firstbitlow(counts.Load(4u)), 32u), 39u);
  counts.Store(_1 * 4u, counts.Load(_1 * 4u) + 1u);
  float _2 = asfloat(floats.Load(4u));
  float _3 = asfloat(floats.Load(8u));
  float _4 = _3 < 0.0f ? ceil(_3) : floor(_3);
  ModfResult _5 = {_3 - _4, _4};
  float _6 = asfloat(floats.Load(12u));
  float _7 = _6 / 3.0f;
  floats.Store(0u, asuint((_2 < 0.0f ? ceil(_2) : floor(_2)) + _5.whole + (_6 - 3.0f * (_7 < 0.0f ? ceil(_7) : floor(_7)))));
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
