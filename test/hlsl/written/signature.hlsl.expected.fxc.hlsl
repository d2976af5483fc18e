// fxc -T ps_5_1 -E main

struct Inputs {
  float4 position;
  float2 unread;
  float far;
  float2 near;
  bool flag;
  float weights[2];
};

struct Outputs {
  float4 result : SV_Target;
  uint coverage : SV_Coverage;
};

float4 main_1(Inputs inputs, uint front, uint covered, inout uint coverage) {
  coverage = covered & front;
  float2 _1 = inputs.near;
  float _2 = inputs.far;
  float _3;
  if (inputs.flag) {
    _3 = inputs.weights[1];
  } else {
    _3 = inputs.position.x;
  }
  return float4(_1, _2, _3);
}

Outputs main(
    float4 position : SV_Position,
    centroid float2 unread : UNREAD,
    float far : SV_ClipDistance1,
    float2 near : SV_ClipDistance0,
    uint flag : FLAG,
    nointerpolation float weights[2] : WEIGHTS,
    uint front : SV_IsFrontFace,
    uint covered : SV_Coverage) {
  Inputs _1 = {position, unread, far, float2(near.x, near.y), bool(flag), weights};
  uint _2;
  float4 _3 = main_1(_1, uint(bool(front)), covered, _2);
  Outputs outputs = {_3, _2};
  return outputs;
}
