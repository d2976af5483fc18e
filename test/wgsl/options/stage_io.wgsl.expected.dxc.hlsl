// Entry point: vs
// dxc -T vs_6_6 -HV 2021 -enable-16bit-types -E vs

struct Outputs {
  float4 value : SV_Position;
};

float4 vs_1(float16_t4 place) {
  return float4(place);
}

Outputs vs(float16_t4 place : TEXCOORD0) {
  float4 result = vs_1(place);
  Outputs outputs = {result};
  return outputs;
}

// Entry point: fs
// dxc -T ps_6_6 -HV 2021 -enable-16bit-types -E fs

cbuffer Constants : register(b0, space1000) { uint4 bias[1]; };

struct Shaded {
  float16_t4 color;
  float depth;
};

struct Outputs {
  float16_t4 color : SV_Target0;
  float depth : SV_Depth;
};

Shaded fs_1() {
  Shaded _1 = {(float16_t4)1.0h, asfloat(bias[0u].x)};
  return _1;
}

Outputs fs() {
  Shaded result = fs_1();
  Outputs outputs = {result.color, result.depth};
  return outputs;
}
