// flags: -T ps_6_0 -O1experimental
struct Empty {};
cbuffer Constants {
  float before;
  Empty empty;
  float after;
};

float main() : SV_Target { return before + after; }
