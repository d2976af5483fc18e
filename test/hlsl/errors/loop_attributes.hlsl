// flags: -T cs_6_0
[numthreads(1, 1, 1)]
void main(uint count : SV_GroupIndex) {
  [unroll(count)] for (uint i = 0; i < 4; ++i) {}
  [unroll(2.5)] while (count < 4) ++count;
  [unroll(0)] do {} while (false);
  [loop(4)] for (;;) break;
  [unroll] [loop] for (;;) break;
  [unroll] if (count == 0) return;
  [loop] uint declared = 0;
  [flatten] for (;;) break;
}
