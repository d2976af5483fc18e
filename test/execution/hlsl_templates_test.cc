// What the HLSL checker decides: which function is called, and what a template's instance does.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

TEST(ExecutionHlsl, TemplatesAreDefinedAnywhere) {
  ExpectValues(
      Hlsl(R"(
    template <class T> T twice(T x);
    template <> uint twice(uint x) { return 3 * x; }
    template <class T, int N> struct Ring {
      static const T bias;
      T sum();
      template <class U> U scaled(U by);
      T items[N];
    };
    int ring() { Ring<int, 3> r = {i(1), 2, twice(2)}; return r.sum(); }
    float scaled() { Ring<int, 2> r = {i(1), 2}; return r.scaled(0.5f); }
    template <class T> T twice(T x) { return x + x; }
    template <class T, int N> const T Ring<T, N>::bias = 100 * N;
    template <class T, int N> T Ring<T, N>::sum() {
      T total = bias;
      for (int k = 0; k < N; ++k) total += items[k];
      return total;
    }
    template <class T, int N> template <class U> U Ring<T, N>::scaled(U by) { return sum() * by; }
  )"),
      {{"ring()", {307}}, {"scaled()", {101.5}}, {"twice(i(4))", {8}}, {"int(twice(u(4)))", {12}}});
}

TEST(ExecutionHlsl, OperatorsAndMethodsAreFoundThroughBases) {
  ExpectValues(Hlsl(R"(
    struct Base {
      int x;
      int get() { return x; }
      int operator[](int k) { return x * k; }
    };
    struct Derived : Base {
      int y;
      int get() { return Base::get() + y; }
      int operator()(int a, int b = 7) { return a * b; }
      Derived operator+(Derived other) { Derived sum = {x + other.x, y + other.y}; return sum; }
    };
    Derived make() { Derived d = {i(2), 30}; return d; }
    void bump(inout Base b) { ++b.x += 10; }
    int bumped() { Derived d = make(); bump(d); return d.get(); }
  )"),
               {{"make().get()", {32}},
                {"make().Base::get()", {2}},
                {"make()[4]", {8}},
                {"make()(3)", {21}},
                {"(make() + make()).y", {60}},
                {"bumped()", {43}}});
}

TEST(ExecutionHlsl, DeclarationsOutliveLabelsAndFillConditions) {
  ExpectValues(Hlsl(R"(
    int across(int selector) {
      switch (selector) {
        case 0: int kept = 5; { case 1: kept = selector == 0 ? kept + 1 : 9; }
        default: return selector > 1 ? -1 : kept;
      }
    }
    int countdown(int n) {
      int sum = 0;
      while (int left = n--) { if (left == 2) continue; sum += left; }
      if (int odd = sum & 1) return -odd; else return sum + odd;
    }
    enum Bits : uint { kLow = 1, kHigh = kLow << 3, kNext };
  )"),
               {{"across(i(0))", {6}},
                {"across(i(1))", {9}},
                {"across(i(2))", {-1}},
                {"countdown(i(4))", {8}},
                {"countdown(i(1))", {-1}},
                {"int(kNext | kHigh)", {9}}});
}

TEST(ExecutionHlsl, StaticMembersStartWhereTheyAreDefined) {
  ExpectValues(Hlsl(R"(
    struct Stateless { static int late; int get() { return late; } };
    enum Fruit { kApple, kPear, kPlum };
    struct Bowl { Fruit fruit : 2; static const Bowl kFull; };
    const Bowl Bowl::kFull = {kPlum};
    static int early = i(5);
    int Stateless::late = early + 1;
    int last(int a, Stateless s) { return a * s.get(); }
    int pick(float a, out float b) { b = a; return 1; }
    int pick(float a, float2 b) { return 2; }
    float4 narrowed() { float4 v = f(1); (float2)v = 2; return v; }
    int guarded() { int two[2] = {i(1), 2}; return 1 > 2 ? two[5] : two[1]; }
  )"),
               {{"last(i(2), (Stateless)0)", {12}},
                {"pick(1, 0.5f)", {2}},
                {"narrowed()", {2.0, 2.0, 1.0, 1.0}},
                {"guarded()", {2}},
                {"int(Bowl::kFull.fruit)", {2}}});
}

TEST(ExecutionHlslTemplates, AMemberClassMayBeDefinedOutsideItsTemplate) {
  ExpectValues(Hlsl(R"(
    template <class T, int N> struct Outer { struct Inner; static const int kTwice = 2 * N; };
    template <class U, int M> struct Outer<U, M>::Inner { U value; U get() { return value + kTwice + M; } };
    float use() { Outer<float, 2>::Inner inner = {f(0.5)}; return inner.get(); })"),
               {{"use()", {6.5}}});
}

}  // namespace
}  // namespace umber::test
