// flags: -T cs_6_0 -fspv-target-env=vulkan1.2
RWStructuredBuffer<float> data;

template <int N>
void scale(uint count) {
  [unroll(N)] for (int i = 0; i < 4; ++i) {
    [unroll(N / 2)] for (uint j = 0; j < count; ++j) data[j] *= 2;
  }
}

[numthreads(1, 1, 1)]
void main(uint count : SV_GroupIndex) {
  scale<4>(count);
  [unroll] for (int i = 0; i < 2; ++i) {
    [flatten] if (count > 1) data[i] = 0;
  }
  [loop] while (data[0] > 1) {
    [branch] if (count > 2) break;
    [loop] do data[0] -= 1; while (data[1] > 0);
  }
}
