// Entry point: main
// dxc -T ps_6_6 -HV 2021 -E main

RWByteAddressBuffer count : register(u0, space0);
static bool alive = true;

void main_1(bool front) {
  if (!front) {
    alive = false;
  }
  int _1;
  if (alive) {
    int _2;
    count.InterlockedAdd(0u, asint(0u - 1u), _2);
    _1 = _2;
  } else {
    _1 = 0;
  }
}

void main(bool front : SV_IsFrontFace) {
  main_1(front);
  if (!alive) {
    discard;
    return;
  }
}
