// fxc -T vs_5_1 -E main

struct Varyings {
  float4 position;
  float2 loose;
};

struct ModfResult {
  float fract;
  float whole;
};

struct Outputs {
  precise float4 position : SV_Position;
  float2 loose : LOOSE;
  precise float depth : DEPTH;
};

float wave(float x) {
  return sin(x);
}

Varyings main_1(float4 a, inout float depth) {
  precise float height = wave(a.x);
  precise float sign_1 = 1.0f;
  if (a.y * a.z < 0.0f) {
    sign_1 = -1.0f;
  }
  float _1 = a.w;
  float _2 = _1 < 0.0f ? ceil(_1) : floor(_1);
  ModfResult _3 = {_1 - _2, _2};
  precise float _4 = _3.fract;
  depth = _4;
  Varyings result;
  precise float4 _5 = max(a, (float4)(height * sign_1));
  result.position = _5;
  result.loose = a.xy * a.zw;
  return result;
}

Outputs main(float4 a : A) {
  float _1;
  Varyings _2 = main_1(a, _1);
  Outputs outputs = {_2.position, _2.loose, _1};
  return outputs;
}
