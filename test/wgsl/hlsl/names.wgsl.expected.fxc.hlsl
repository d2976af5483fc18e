// Entry point: line
// fxc -T ps_5_1 -E line_1

struct Light {
  float level;
};

struct cbuffer_1 {
  Light Light_1;
  float float3_1;
  float float3_1_1;
  float distance;
  float member;
};

static cbuffer_1 lerp_1 = (cbuffer_1)0;
static float x_1 = 0.0f;

struct Outputs {
  float value : SV_Target0;
};

float line_2(float x) {
  float _1_1 = x;
  float Matrix_1 = lerp_1.float3_1 + lerp_1.member;
  float x_2 = x + x_1;
  float _1 = x_2 * _1_1;
  lerp_1.Light_1.level = _1;
  return lerp(x, Matrix_1, lerp_1.distance);
}

Outputs line_1(float x : TEXCOORD0) {
  float result = line_2(x);
  Outputs outputs = {result};
  return outputs;
}
