// flags: -T ps_6_0
// Direct3D packs bit-fields of one size together, and gives what is empty no room: DXC puts
// `after_bits` at 20, `after_empty` at 24 and `after_nested` at 28.
struct Flags { uint level : 4; int bias : 4; bool on : 1; };
struct Empty {};
struct Nested { Empty inner; };

cbuffer Packed : register(b0) {
  float first;
  Flags flags;
  float after_bits;
  Empty nothing[2];
  float after_empty;
  Nested nested;
  float after_nested;
};
cbuffer Stated : register(b1) {
  Empty unused : packoffset(c0);
  float stated : packoffset(c2.y);
};

float4 main() : SV_Target {
  return float4(after_bits + after_empty + after_nested, stated, flags.bias, flags.on);
}
