// flags: -T cs_6_0
// DXIL has no `dot` of doubles, so their product is written out.
RWStructuredBuffer<double2> pairs : register(u0);

[numthreads(1, 1, 1)]
void main() { pairs[0].x = mul(pairs[1], pairs[2]); }
