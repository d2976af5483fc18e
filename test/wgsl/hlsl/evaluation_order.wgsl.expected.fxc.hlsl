// Entry point: main
// fxc -T cs_5_1 -E main

RWByteAddressBuffer results : register(u0);
static uint n = 0u;
static uint table[4] = (uint[4])0;

uint bump() {
  n = n + 1u;
  return n;
}

uint twice(uint x) {
  return x + n + x;
}

void main_1() {
  uint _1 = n;
  uint _2 = bump();
  results.Store(0u, _1 + _2);
  uint _3 = bump();
  uint _4 = bump();
  results.Store(4u, _3 - _4);
  results.Store(8u, twice(n) + twice(1u));
  uint _5 = n;
  table[min(_5, 3u)] = bump();
  uint _6 = min(n, 3u);
  n = 0u;
  table[_6] = table[_6] + 1u;
  if ((n > 1u && table[min(n, 3u)] == 2u) || n == 7u) {
    results.Store(12u, 1u);
  }
  bool _7;
  if (n > 1u) {
    uint _8 = bump();
    _7 = _8 == 2u;
  } else {
    _7 = false;
  }
  if (_7) {
    results.Store(16u, 1u);
  }
}

[numthreads(1, 1, 1)]
void main() {
  main_1();
}
