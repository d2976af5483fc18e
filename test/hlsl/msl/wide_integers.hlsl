// flags: -T cs_6_0
RWStructuredBuffer<int64_t2> data;

[numthreads(1, 1, 1)]
void main() {
  data[0].x = data[0].x + 1;
  data[1] = -data[1] * 3 - data[2];
}
