// flags: -T cs_6_0
// `%` names its operand, which must stay behind the test that protects it.
RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)]
void main() {
  int i = data[0], divisor = data[1];
  data[2] = i < 2 && data[i] % 2 == 1;
  data[3] = divisor == 0 || (i / divisor) % 2 == 1;
  data[4] = i > 0 && divisor / 2 > i;
}
