// dxc -T cs_6_0 -HV 2021 -E main

RWStructuredBuffer<float> data;

void scale(uint count) {
  [unroll(4)] for (int i = 0; i < 4; i = i + 1) {
    for (uint j = 0u; j < count; j = j + 1u) {
      uint _1 = j;
      data[_1] = data[_1] * 2.0f;
    }
  }
}

void main_1(uint count) {
  scale(count);
  [unroll] for (int i = 0; i < 2; i = i + 1) {
    [flatten] if (count > 1u) {
      data[uint(i)] = 0.0f;
    }
  }
  [loop] while (data[0] > 1.0f) {
    [branch] if (count > 2u) {
      break;
    }
    [loop] while (true) {
      data[0] = data[0] - 1.0f;
      if (!(data[1] > 0.0f)) break;
    }
  }
}

[numthreads(1, 1, 1)]
void main(uint count : SV_GroupIndex) {
  main_1(count);
}
