// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

RWByteAddressBuffer out_1 : register(u0, space0);

static const float4x4 constant[16] = {float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), (float4x4)0, float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f), float4x4((float4)1.0f, (float4)1.0f, (float4)1.0f, (float4)1.0f)};

static float4x4 only_read[16] = constant;
static float4x4 written[16] = constant;
static float4x4 passed[16] = constant;

void clear() {
  passed[0] = (float4x4)0;
}

void main_1(uint3 id) {
  float4x4 named[16] = constant;
  float4x4 local[16] = constant;
  float4x4 changed[16] = constant;
  written[min(id.y, 15u)][1].x = 2.0f;
  changed[min(id.y, 15u)][1].x = 3.0f;
  clear();
  out_1.Store(0u, asuint(only_read[min(id.x, 15u)][2][min(id.y, 3u)] + named[min(id.x, 15u)][0].x + local[min(id.x, 15u)][0].x));
  uint _1;
  out_1.GetDimensions(_1);
  out_1.Store(min(1u, _1 / 4u - 1u) * 4u, asuint(written[min(id.x, 15u)][1].x + changed[min(id.x, 15u)][1].x + passed[min(id.x, 15u)][1].x));
}

[numthreads(1, 1, 1)]
void main(uint3 id : SV_GroupID) {
  main_1(id);
}
