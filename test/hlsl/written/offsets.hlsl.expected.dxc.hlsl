// dxc -T ps_6_0 -HV 2021 -E main

struct Flags {
  uint level;
};

struct Empty {
};

struct Nested {
  Empty inner;
};

cbuffer Packed : register(b0, space0) {
  float first;
  Flags flags;
  float after_bits;
  Empty nothing[2];
  float after_empty;
  Nested nested;
  float after_nested;
};
static Empty unused;
cbuffer Stated : register(b1, space0) {
  float stated : packoffset(c2.y);
};

struct Outputs {
  float4 result : SV_Target;
};

float4 main_1() {
  return float4(after_bits + after_empty + after_nested, stated, float((int(flags.level) << 24u) >> 28u), float(bool((flags.level >> 8u) & 1u)));
}

Outputs main() {
  Outputs outputs = {main_1()};
  return outputs;
}
