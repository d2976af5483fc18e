// flags: -T cs_6_9 --hlsl-shader-model 6.9
RWStructuredBuffer<vector<float, 5> > data;

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  vector<float, 5> sum = data[0] + 1;
  sum[lane] = dot(sum, sum);
  sum[4] += ((float2)sum).y;
  data[1] = sum;
}
