// Entry point: main
// dxc -T ps_6_6 -HV 2021 -E main

RWByteAddressBuffer totals : register(u0, space0);
RWTexture2D<float4> image : register(u1, space0);

struct Outputs {
  float4 value : SV_Target0;
};

void clip_left(float2 uv) {
  if (uv.x < 0.5f) {
    discard;
  }
}

void record(float2 uv) {
  totals.Store2(8u, asuint(uv));
}

uint visit(float2 uv) {
  record(uv);
  uint _1;
  totals.InterlockedAdd(0u, 1u, _1);
  return _1;
}

float4 main_1(float2 uv) {
  clip_left(uv);
  uint order = visit(uv);
  image[uint2(order, 0u)] = (float4)1.0f;
  return float4(ddx(uv), 0.0f, 1.0f);
}

Outputs main(float2 uv : TEXCOORD0) {
  float4 result = main_1(uv);
  Outputs outputs = {result};
  return outputs;
}
