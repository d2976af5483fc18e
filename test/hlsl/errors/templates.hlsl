// flags: -T cs_6_0
template <typename T, int N>
struct Samples {
  _Static_assert(N > 0, "there must be some samples");
  T sum() { return first.total(); }
  T first;
};

template <typename T>
T average(Samples<T, 4> samples) {
  return samples.sum() / 4;
}

[numthreads(1, 1, 1)]
void main() {
  Samples<float, 0> none;
  Samples<float> few;
  Samples<4, float> swapped;
  Samples<float, 4> four;
  average(four);
  average(1.0);
}
