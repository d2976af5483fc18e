// Entry point: main
// fxc -T cs_5_1 -E main

RWByteAddressBuffer data : register(u0);

void main_1() {
  float2 _1 = asfloat(data.Load4(0u)).xy;
  float2 _2 = asfloat(data.Load4(0u)).zw;
  data.Store4(0u, asuint(reflect(asfloat(data.Load4(0u)), (_1 - _2 * (dot(_1, _2) * 2.0f)).xyxy)));
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
