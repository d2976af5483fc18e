// Entry point: main
// fxc -T ps_5_1 -E main

RWByteAddressBuffer count : register(u0);

void main_1(bool front) {
  if (!front) {
    discard;
  }
  int _1;
  count.InterlockedAdd(0u, int(0) - 1, _1);
}

void main(bool front : SV_IsFrontFace) {
  main_1(front);
}
