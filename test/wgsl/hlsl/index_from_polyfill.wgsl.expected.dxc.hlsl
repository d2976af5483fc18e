// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

RWByteAddressBuffer counts : register(u0, space0);
RWByteAddressBuffer floats : register(u1, space0);

struct ModfResult {
  float fract;
  float whole;
};

void main_1() {
  uint _1 = min(min(firstbitlow(counts.Load(4u)), 32u), 39u);
  counts.Store(_1 * 4u, counts.Load(_1 * 4u) + 1u);
  float _2 = asfloat(floats.Load(8u));
  float _3 = trunc(_2);
  ModfResult _4 = {_2 - _3, _3};
  float _5 = asfloat(floats.Load(12u));
  floats.Store(0u, asuint(trunc(asfloat(floats.Load(4u))) + _4.whole + (_5 - 3.0f * trunc(_5 / 3.0f))));
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
