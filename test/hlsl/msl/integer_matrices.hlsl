// flags: -T cs_6_0
RWStructuredBuffer<int2> rows;

[numthreads(1, 1, 1)]
void main() {
  int2x2 m = int2x2(rows[0], rows[1]);
  rows[2] = transpose(m)[rows[0].x];
}
