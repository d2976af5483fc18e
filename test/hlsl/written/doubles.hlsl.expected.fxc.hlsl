// fxc -T cs_5_1 -E main

RWStructuredBuffer<double2> pairs : register(u0);

[numthreads(1, 1, 1)]
void main() {
  double2 _1 = pairs[1] * pairs[2];
  pairs[0].x = _1.x + _1.y;
}
