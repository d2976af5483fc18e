// fxc -T cs_5_1 -E main

RWStructuredBuffer<uint> totals : register(u0);
groupshared uint tiles[2][8];

void tally(uint _1, uint i) {
  uint _2;
  InterlockedAdd(tiles[_1][i], 1u, _2);
}

void twice(inout uint value) {
  value = value * 2u;
}

void main_1(uint i) {
  tally(i & 1u, i);
  uint _1 = tiles[0][i];
  twice(_1);
  tiles[0][i] = _1;
  uint _2 = totals[i];
  twice(_2);
  totals[i] = _2;
}

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
  main_1(i);
}
