// flags: -spirv -T cs_6_0 -O1experimental
RWStructuredBuffer<uint> sums;

[numthreads(64, 1, 1)]
void main(uint index : SV_GroupIndex) {
  sums[0] = WaveActiveSum(index);
}
