// Entry point: main
// fxc -T cs_5_1 -E main

RWByteAddressBuffer value : register(u0);

int sign_of(int x) {
  if (x < 0) {
    return -1;
  } else if (x > 0) {
    return 1;
  } else {
    return 0;
  }
  return (int)0;
}

void main_1() {
  uint2 iterations_left = (uint2)4294967295u;
  int fresh = (int)0;
  for (bool again = false; ; again = true) {
    if (again) {
      if (asint(value.Load(0u)) == fresh) break;
    }
    uint2 _1 = iterations_left;
    if (!(_1.y != 0u)) break;
    iterations_left = _1 - uint2(1u, uint(_1.x == 0u));
    int _2 = 0;
    fresh = _2;
    bool continues = false;
    switch (asint(value.Load(0u))) {
      case 1: case 2: {
        continues = true;
        break;
      }
      case 3: default: {
        fresh = sign_of(asint(value.Load(0u)));
        break;
      }
      case 4: {
        if (asint(value.Load(0u)) > 0 && fresh == 0) {
          break;
        }
        break;
      }
    }
    if (continues) {
      continue;
    }
  }
  uint2 iterations_left_1 = (uint2)4294967295u;
  while (true) {
    uint2 _3 = iterations_left_1;
    if (!(_3.y != 0u)) break;
    iterations_left_1 = _3 - uint2(1u, uint(_3.x == 0u));
    break;
  }
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
