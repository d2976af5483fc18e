// flags: -T cs_6_0
// Only `displaced` moves, to the first number that no other keeps.
StructuredBuffer<int> zero : register(t0);
RWStructuredBuffer<int> displaced : register(u0);
RWStructuredBuffer<int> one_and_two[2] : register(u1);
RWStructuredBuffer<int> four : register(u4);

[numthreads(1, 1, 1)]
void main() { displaced[0] = zero[0] + one_and_two[1][0] + four[0]; }
