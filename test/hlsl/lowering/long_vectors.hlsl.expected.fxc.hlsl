// fxc -T cs_5_1 -E main

RWStructuredBuffer<float[5]> data;

void main_1(uint lane) {
  float4 sum[2] = {float4(data[0][0], data[0][1], data[0][2], data[0][3]) + 1.0f, float4(data[0][4] + 1.0f, (float3)0.0f)};
  float4 _1[2] = sum;
  float4 _2[2] = sum;
  uint _3 = lane >> 2u;
  sum[_3] = (lane & 3u) == uint4(0u, 1u, 2u, 3u) ? (float4)(dot(_1[0], _2[0]) + _1[1].x * _2[1].x) : sum[_3];
  float4 _4 = sum[0];
  sum[1].x = sum[1].x + float2(_4.x, _4.y).y;
  float4 _5[2] = sum;
  data[1][0] = _5[0].x;
  data[1][1] = _5[0].y;
  data[1][2] = _5[0].z;
  data[1][3] = _5[0].w;
  data[1][4] = _5[1].x;
}

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  main_1(lane);
}
