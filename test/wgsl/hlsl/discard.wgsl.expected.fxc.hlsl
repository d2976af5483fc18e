// Entry point: main
// fxc -T ps_5_1 -E main

RWByteAddressBuffer totals : register(u0);
RWTexture2D<float4> image : register(u1);
static bool alive = true;

struct Outputs {
  float4 value : SV_Target0;
};

void clip_left(float2 uv) {
  if (uv.x < 0.5f) {
    alive = false;
  }
}

void record(float2 uv) {
  if (alive) {
    totals.Store2(8u, asuint(uv));
  }
}

uint visit(float2 uv) {
  record(uv);
  uint _1;
  if (alive) {
    uint _2;
    totals.InterlockedAdd(0u, 1u, _2);
    _1 = _2;
  } else {
    _1 = 0u;
  }
  return _1;
}

float4 main_1(float2 uv) {
  clip_left(uv);
  uint order = visit(uv);
  uint2 _1 = uint2(order, 0u);
  if (alive) {
    image[_1] = (float4)1.0f;
  }
  return float4(ddx(uv), 0.0f, 1.0f);
}

Outputs main(float2 uv : TEXCOORD0) {
  float4 result = main_1(uv);
  Outputs outputs = {result};
  if (!alive) {
    discard;
    return (Outputs)0;
  }
  return outputs;
}
