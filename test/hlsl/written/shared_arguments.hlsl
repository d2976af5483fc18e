// flags: -T cs_6_0
// A `groupshared` parameter is a reference, so the function writes the caller's memory itself.
groupshared uint tiles[2][8];
RWStructuredBuffer<uint> totals : register(u0);

void tally(groupshared uint tile[8], uint i) { InterlockedAdd(tile[i], 1); }
void twice(inout uint value) { value *= 2; }

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
  tally(tiles[i & 1], i);
  twice(tiles[0][i]);
  twice(totals[i]);
}
