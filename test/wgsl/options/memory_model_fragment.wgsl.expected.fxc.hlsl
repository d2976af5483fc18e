// Entry point: main
// fxc -T ps_5_1 -E main

RWByteAddressBuffer total : register(u0, space0);
RWTexture2D<uint4> image : register(u1, space0);

void main_1() {
  uint2 _1;
  image.GetDimensions(_1.x, _1.y);
  total.Store(0u, total.Load(0u) + image.Load(int2(min(asuint((int2)1), _1 - 1u))).x);
}

void main() {
  main_1();
}
