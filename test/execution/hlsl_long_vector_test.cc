// Every kind of operation on vectors of more than four components, against values computed here.
#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

// The inputs' lanes. `x` and `y` are floats, and `m` and `n` integers, none of them zero.
double X(int lane) { return (lane * 7 % 13 - 6.5) / 8; }
double Y(int lane) { return lane * 5 % 11 / 4.0 + 0.5; }
int M(int lane) { return lane * 37 % 101 * 2 - 99; }
int N(int lane) { return lane % 6 + 1; }

constexpr int kMaxWhollyChecked = 64;

struct Lanes {
  std::string expression;  // A vector of N floats or integers.
  std::function<Word(int lane)> expected;
};

Lanes OfX(const std::string& name, double (*function)(double)) {
  return {name + "(x)", [=](int k) { return function(X(k)); }};
}
Lanes OfY(const std::string& name, double (*function)(double)) {
  return {name + "(y)", [=](int k) { return function(Y(k)); }};
}

class ExecutionHlslLongVector : public testing::TestWithParam<int> {
 protected:
  static int Sum(const std::function<int(int)>& term) {
    int sum = 0;
    for (int k = 0; k < GetParam(); ++k) sum += term(k);
    return sum;
  }

  // The driver takes minutes to compile a thousand lanes, so of so many only some are looked at.
  static bool IsChecked(int lane) {
    return GetParam() <= kMaxWhollyChecked || lane % 101 == 0 || lane >= GetParam() - 2;
  }

  // The buffers hold vectors one after another, so this also checks that they are tightly packed.
  static void Expect(const std::string& declarations, const std::vector<Lanes>& rows) {
    const int count = GetParam();
    Words inputs;
    for (int k = 0; k < count; ++k) inputs.emplace_back(X(k));
    for (int k = 0; k < count; ++k) inputs.emplace_back(Y(k));
    for (int k = 0; k < count; ++k) inputs.emplace_back(M(k));
    for (int k = 0; k < count; ++k) inputs.emplace_back(N(k));
    std::string source = "static const uint N = " + std::to_string(count) + R"(;
      typedef vector<float, N> Floats;
      typedef vector<int, N> Ints;
      ByteAddressBuffer bytes : register(t0);
      StructuredBuffer<Ints> ints : register(t1);
      RWStructuredBuffer<vector<uint, N> > results : register(u2);
    )" + declarations + R"(
      [numthreads(1, 1, 1)] void main() {
        Floats x = bytes.Load<Floats>(0), y = bytes.Load<Floats>(4 * N);
        Ints m = ints[2], n = ints[3];
    )";
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::string result = "results[" + std::to_string(i) + "]";
      source += "{ vector<uint, N> row = asuint(" + rows[i].expression + ");";
      if (count <= kMaxWhollyChecked) source += result + " = row;";
      for (int k = 0; count > kMaxWhollyChecked && k < count; ++k) {
        const std::string lane = "[" + std::to_string(k) + "]";
        if (IsChecked(k)) source += result + lane + " = row" + lane + ";";
      }
      source += "}\n";
    }
    const Buffer input(inputs);
    const Buffer results(Words(rows.size() * count, 0));
    Program program = Hlsl(source + "}", {Storage(input), Storage(input), Storage(results)});
    program.shader_model = "6_9";
    Dispatch(program);

    const Words words = results.Read();
    const Word* next = words.data();
    for (const Lanes& row : rows) {
      Words expected;
      for (int k = 0; k < count; ++k) expected.push_back(IsChecked(k) ? row.expected(k) : Word(0));
      EXPECT_TRUE(Holds(Words(next, next + count), expected)) << "for " << row.expression;
      next += count;
    }
  }
};

TEST_P(ExecutionHlslLongVector, Operators) {
  Expect(
      "",
      {{"-x + y * x - x / y", [](int k) { return -X(k) + Y(k) * X(k) - X(k) / Y(k); }},
       {"x * y[1] + x % y", [](int k) { return X(k) * Y(1) + std::fmod(X(k), Y(k)); }},
       {"m / n * 1000 + m % n", [](int k) { return M(k) / N(k) * 1000 + M(k) % N(k); }},
       {"((m << n) ^ (m >> (n + 32))) | (~m & n)",
        [](int k) { return ((M(k) << N(k)) ^ (M(k) >> N(k))) | (~M(k) & N(k)); }},
       {"Ints(x < 0) + 2 * (m >= n) + 4 * (n == 2) + 8 * !(n != 3)",
        [](int k) { return (X(k) < 0) + 2 * (M(k) >= N(k)) + 4 * (N(k) == 2) + 8 * (N(k) == 3); }},
       {"select(and(x > 0, or(m > 0, n > 3)), m, n)",
        [](int k) { return X(k) > 0 && (M(k) > 0 || N(k) > 3) ? M(k) : N(k); }},
       {"Floats(m) + Ints(y)", [](int k) { return M(k) + std::trunc(Y(k)); }}});
}

TEST_P(ExecutionHlslLongVector, Intrinsics) {
  Expect("", {OfX("abs", std::fabs),
              OfX("acos", std::acos),
              OfX("asin", std::asin),
              OfX("atan", std::atan),
              OfX("ceil", std::ceil),
              OfX("cos", std::cos),
              OfX("cosh", std::cosh),
              OfX("exp", std::exp),
              OfX("exp2", std::exp2),
              OfX("floor", std::floor),
              OfY("log", std::log),
              OfY("log10", std::log10),
              OfY("log2", std::log2),
              OfY("round", std::nearbyint),
              OfX("sin", std::sin),
              OfX("sinh", std::sinh),
              OfY("sqrt", std::sqrt),
              OfX("tan", std::tan),
              OfX("tanh", std::tanh),
              OfY("trunc", std::trunc),
              {"frac(y) + rsqrt(y) + rcp(y)",
               [](int k) { return std::fmod(Y(k), 1) + 1 / std::sqrt(Y(k)) + 1 / Y(k); }},
              {"saturate(x) + step(x, 0) + sign(x)",
               [](int k) { return std::max(X(k), 0.0) + (X(k) > 0); }},
              {"pow(y, x) + atan2(x, y)",
               [](int k) { return std::pow(Y(k), X(k)) + std::atan2(X(k), Y(k)); }},
              {"mad(x, y, lerp(x, y, 0.25))",
               [](int k) { return X(k) * Y(k) + 0.75 * X(k) + 0.25 * Y(k); }},
              {"clamp(m, -n, n) + min(m, n) * max(m, n)",
               [](int k) { return std::clamp(M(k), -N(k), N(k)) + M(k) * N(k); }},
              {"countbits(asuint(m)) + 100 * firstbitlow(n) + 1000 * firstbithigh(n)",
               [](int k) {
                 const auto n = static_cast<uint32_t>(N(k));
                 return std::popcount(static_cast<uint32_t>(M(k))) + 100 * std::countr_zero(n) +
                        1000 * (31 - std::countl_zero(n));
               }},
              {"Ints(isnan(asfloat(m))) + 2 * isfinite(x)", [](int k) { return (M(k) < 0) + 2; }}});
}

TEST_P(ExecutionHlslLongVector, Reductions) {
  const int dot = Sum([](int k) { return M(k) * N(k); });
  Expect("Ints only_last() { Ints v = 0; v[N - 1] = ints[3][0]; return v; }",
         {{"(Ints)dot(m, n)", [=](int) { return dot; }},
          {"(Floats)dot(Floats(m), Floats(n))", [=](int) { return static_cast<double>(dot); }},
          {"(Ints)(all(n) + 2 * all(only_last() == 0) + 4 * any(only_last()) + 8 * any(n - n))",
           [](int) { return 5; }}});
}

TEST_P(ExecutionHlslLongVector, IndexingAndConstruction) {
  const int last = GetParam() - 1;
  // The driver is too slow over a variable index into a thousand local lanes. The next test has one
  // in groupshared memory.
  const std::string lane = GetParam() <= kMaxWhollyChecked ? "N - n[0]" : "N - 1";
  Expect(R"(
    template <typename T, int K> void bump(inout vector<T, K> v, int lane) { v[lane] += v[lane - 3]; }
    Ints bumped(int fill, int lane) { Ints v = fill; bump(v, lane); return ++v; }
  )",
         {{"bumped(m[1], " + lane + ")", [=](int k) { return M(1) * (k == last ? 2 : 1) + 1; }},
          {"Ints(n[N - 1], (vector<int, N - 3>)m, int2(7, 8))", [=](int k) {
             return k == 0 ? N(last) : k < last - 1 ? M(k - 1) : k - last + 8;
           }}});
}

TEST_P(ExecutionHlslLongVector, InStructsAndGroupsharedMemory) {
  Expect(R"(
    groupshared Ints common;
    struct Holder { float before; Ints all[2]; };
    Ints through_memory(int fill, int lane) {
      Holder holder = (Holder)0;
      holder.all[1] = fill;
      common = holder.all[1];
      common[lane] = holder.all[0][N - 1] + 2 * common[lane + N - 1];
      return common;
    }
  )",
         {{"through_memory(m[1], n[0] - 1)", [](int k) { return k == 0 ? 2 * M(1) : M(1); }}});
}

TEST_P(ExecutionHlslLongVector, BitCastsAndResultPairs) {
  Expect(R"(
    typedef vector<uint, N> Words;
    Words high(Floats v) { Words low, high; asuint(vector<double, N>(v), low, high); return high; }
    Floats split(Floats v) { Floats whole; Floats part = modf(v, whole); return whole * 10 + part; }
  )",
         {{"high(y)",
           [](int k) { return static_cast<uint32_t>(std::bit_cast<uint64_t>(Y(k)) >> 32); }},
          {"Floats(asdouble((Words)0, high(x)))", [](int k) { return X(k); }},
          {"split(y)", [](int k) { return std::trunc(Y(k)) * 10 + std::fmod(Y(k), 1); }}});
}

INSTANTIATE_TEST_SUITE_P(Execution, ExecutionHlslLongVector,
                         testing::Values(5, 7, 8, 16, 33, 1024));

}  // namespace
}  // namespace umber::test
