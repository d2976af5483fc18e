// fxc -T ps_5_1 -E main

struct Empty {
};

struct Nested {
  Empty inner;
};

struct Flags {
  uint level;
};

static Empty nothing[2];
static Nested nested;
cbuffer Packed : register(b0) {
  float first : packoffset(c0);
  Flags flags : packoffset(c1);
  float after_bits : packoffset(c1.y);
  float after_empty : packoffset(c1.z);
  float after_nested : packoffset(c1.w);
};
static Empty unused;
cbuffer Stated : register(b1) {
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
