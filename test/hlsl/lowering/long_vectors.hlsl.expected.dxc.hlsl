// dxc -T cs_6_9 -HV 2021 -E main

RWStructuredBuffer<float[5]> data;

void main_1(uint lane) {
  vector<float, 5> _1 = vector<float, 5>(data[0][0], data[0][1], data[0][2], data[0][3], data[0][4]);
  vector<float, 5> sum = _1 + 1.0f;
  sum[lane] = dot(sum, sum);
  sum[4] = sum[4] + ((float2)sum).y;
  vector<float, 5> _2 = sum;
  data[1][0] = _2[0];
  data[1][1] = _2[1];
  data[1][2] = _2[2];
  data[1][3] = _2[3];
  data[1][4] = _2[4];
}

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  main_1(lane);
}
