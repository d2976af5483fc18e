// Entry point: main
// fxc -T cs_5_1 -E main

RWByteAddressBuffer n : register(u0);

void in_the_header() {
  for (uint i = 0u; i < 4u; i = i + 1u) {
    if (i == n.Load(0u)) {
      continue;
    }
    n.Store(0u, n.Load(0u) + i);
  }
  for (uint i_1 = 0u; i_1 < 4u; i_1 = i_1 + 1u) {
    n.Store(0u, n.Load(0u) * i_1);
  }
  uint2 iterations_left = (uint2)4294967295u;
  while (n.Load(0u) > 9u && n.Load(0u) != 12u) {
    uint2 _1 = iterations_left;
    if (!(_1.y != 0u)) break;
    iterations_left = _1 - uint2(1u, uint(_1.x == 0u));
    n.Store(0u, n.Load(0u) / 2u);
  }
}

void after_the_body() {
  uint2 iterations_left = (uint2)4294967295u;
  while (true) {
    uint2 _1 = iterations_left;
    if (!(_1.y != 0u)) break;
    iterations_left = _1 - uint2(1u, uint(_1.x == 0u));
    uint half_way = n.Load(0u) / 2u;
    n.Store(0u, half_way);
    if (half_way == 0u) break;
  }
}

void before_the_body() {
  uint2 iterations_left = (uint2)4294967295u;
  uint old = (uint)0;
  uint stride = (uint)0;
  for (bool again = false; ; again = true) {
    if (again) {
      n.Store(0u, old + stride);
      if (old > 9u) break;
    }
    uint2 _1 = iterations_left;
    if (!(_1.y != 0u)) break;
    iterations_left = _1 - uint2(1u, uint(_1.x == 0u));
    uint _2 = n.Load(0u);
    old = _2;
    uint _3 = 1u;
    stride = _3;
    if (old == 3u) {
      continue;
    }
    stride = 2u;
  }
}

uint switches() {
  for (uint i = 0u; i < 4u; i = i + 1u) {
    bool continues = false;
    switch (n.Load(0u)) {
      case 1u: case 2u: {
        bool continues_1 = false;
        while (true) {
          continues_1 = true;
          break;
        }
        if (continues_1) {
          continues = true;
          break;
        }
        break;
      }
      case 3u: default: {
        n.Store(0u, n.Load(0u) + 1u);
        break;
      }
    }
    if (continues) {
      continue;
    }
  }
  if (n.Load(0u) == 1u) {
    return 1u;
  } else if (n.Load(0u) == 2u) {
    return 2u;
  } else {
    return 3u;
  }
  return 0u;
}

void main_1() {
  in_the_header();
  after_the_body();
  before_the_body();
  uint _1 = switches();
  n.Store(0u, _1);
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
