// flags: -T cs_6_0
RWStructuredBuffer<int> grid[2][3];

[numthreads(1, 1, 1)]
void main() { grid[1][2][0] = 2; }
