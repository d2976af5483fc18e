// Entry point: main
// dxc -T cs_6_6 -HV 2021 -E main

RWByteAddressBuffer data : register(u0, space0);

struct Ids {
  uint3 local;
  uint index;
};

void main_1(Ids ids) {
  data.Store((4u * ids.local.x + 3u) * 4u, 0u);
  data.Store(min(4u * ids.local.x + 4u, 31u) * 4u, 1u);
  data.Store(((ids.local.y << 3u) | 7u) * 4u, 0u);
  data.Store((31u - ids.index) * 4u, 0u);
  data.Store(min(30u - ids.index, 31u) * 4u, 1u);
  data.Store(asuint(asint(asuint(int(ids.index) / 2) + 16u)) * 4u, 0u);
  int _1 = int(data.Load(0u));
  data.Store(asuint(max(asint(asuint(_1) - 32u * asuint(_1 / 32)), int(0))) * 4u, 0u);
  int _2 = int(data.Load(0u));
  data.Store(min(asuint(asint(asuint(_2) - 32u * asuint(_2 / 32))), 31u) * 4u, 1u);
  for (int i = -1; i <= 1; i = asint(asuint(i) + 1u)) {
    data.Store(asuint(asint(asuint(i) + 1u)) * 4u, 0u);
    data.Store(min(asuint(i), 31u) * 4u, 1u);
  }
  for (uint i = 32u; i > 0u; i = i - 1u) {
    data.Store((i - 1u) * 4u, 0u);
    data.Store(min(i, 31u) * 4u, 1u);
  }
}

[numthreads(8, 4, 1)]
void main(
    uint3 local : SV_GroupThreadID,
    uint index : SV_GroupIndex) {
  Ids _1 = {local, index};
  main_1(_1);
}
