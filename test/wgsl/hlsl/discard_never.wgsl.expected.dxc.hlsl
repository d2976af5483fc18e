// Entry point: main
// dxc -T ps_6_6 -HV 2021 -E main

RWByteAddressBuffer seen : register(u0, space0);

void main_1(bool front) {
  if (!front) {
    discard;
  }
  seen.Store(0u, 1u);
}

void main(bool front : SV_IsFrontFace) {
  main_1(front);
}
