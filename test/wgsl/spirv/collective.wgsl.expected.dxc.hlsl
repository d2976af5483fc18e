// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

RWByteAddressBuffer lock : register(u0, space0);

struct ExchangeResult {
  int old_value;
  bool exchanged;
};

void main_1(uint lane) {
  int sum = asint(asuint(WavePrefixSum(int(lane))) + asuint(WaveReadLaneAt(int(lane), int(1))));
  DeviceMemoryBarrierWithGroupSync();
  int _1;
  lock.InterlockedCompareExchange(0u, int(0), QuadReadAcrossY(sum), _1);
  ExchangeResult _2 = {_1, _1 == 0};
  if (_2.exchanged) {
    int _3;
    lock.InterlockedMax(0u, asint(asuint(sum) - 3u * asuint(sum / 3)), _3);
  }
}

[numthreads(32, 1, 1)]
void main() {
  main_1(WaveGetLaneIndex());
}
