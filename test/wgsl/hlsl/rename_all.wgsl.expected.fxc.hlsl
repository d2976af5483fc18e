// Entry point: shade
// fxc -T ps_5_1 -E shade

cbuffer Constants : register(b0) { uint4 global[1]; };

struct Struct {
  float member;
  float member_1;
};

struct Struct_1 {
  float member : SV_Target0;
};

Struct function(uint _1) {
  Struct _2 = {asfloat(global[_1].x), asfloat(global[_1].y)};
  return _2;
}

float function_1(Struct _1) {
  float _2 = _1.member + _1.member_1;
  return _2;
}

float function_2(float _1) {
  return _1 * function_1(function(0u));
}

Struct_1 shade(float _1 : TEXCOORD0) {
  float _2 = function_2(_1);
  Struct_1 _3 = {_2};
  return _3;
}
