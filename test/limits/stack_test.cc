// Reading, generating and reflecting fit a small stack, however the source nests.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <pthread.h>

#include <functional>

#include "test/support/generated_shaders.h"

namespace umber::test {
namespace {

#ifdef NDEBUG
constexpr size_t kStackBytes = 512 << 10;
#else
constexpr size_t kStackBytes = 16 << 20;  // Unoptimized and sanitized frames are far larger.
#endif

// An overflow ends the process.
void OnSmallStack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  ASSERT_EQ(pthread_attr_setstacksize(&attributes, kStackBytes), 0);
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

void ExpectEveryFormat(const Pattern& pattern, uint32_t n) {
  for (const Format format : kFormats) {
    const std::string error = Translate(pattern.language, pattern.Source(n), format).error;
    // HLSL may nest more deeply than WGSL can.
    const bool may_be_too_deep = pattern.language == kHlsl && format == Format::kWgsl;
    if (may_be_too_deep && error.starts_with("nesting statements")) continue;
    EXPECT_EQ(error, "");
  }
}

struct Nest {
  uint32_t deepest;
  Pattern pattern;
};

constexpr Nest kNests[] = {
    {511, {kWgsl, "x = `(x + `x`)`;"}},
    {511, {kWgsl, "x = `~`x;"}},
    {511, {kWgsl, "x = `abs(`x`)`;"}},
    {511, {kWgsl, "x = `o[`x`]`;"}},
    {510, {kWgsl, "b = `(o[x] > 0 && `b`)`;"}},
    {511, {kWgsl, "x = c;", "override p = 1; override c = `(p + `1`)`;"}},
    {511, {kWgsl, "", "const c = `array<i32, `1`>(1)[0]`;"}},
    {254, {kWgsl, "`while b {` x++; `}`"}},
    {254, {kWgsl, "`if b {` x++; `}`"}},
    {127, {kWgsl, "`switch x { default {` x++; `}}`"}},
    {255, {kWgsl, "x = c`[x]`;", "const c = `array(`1`)`;"}},
    {252,
     {kWgsl, "w = u; s = w;",
      "struct S0 { m: mat2x2f } `struct S$ { a: S$- }` var<workgroup> w: S$;"
      "@group(1) @binding(0) var<uniform> u: S$;"
      "@group(1) @binding(1) var<storage, read_write> s: S$;"}},

    {254, {kHlsl, "x = `(x + `x`)`;"}},
    {508, {kHlsl, "x = `~`x;"}},
    {508, {kHlsl, "x = `b ? o[1] : `x;"}},
    {509, {kHlsl, "`x = `x;"}},
    {508, {kHlsl, "x = `o[`x`]`;"}},
    {508, {kHlsl, "x = `x == 1 ? `x` : o[0]`;"}},
    {509, {kHlsl, "x = `x == $ ? $ : `0;"}},
    {508, {kHlsl, "int a[2] = {0, 1}; x = `a[`x`]`;"}},
    {507, {kHlsl, "x = `(uint)`x;"}},
    {509, {kHlsl, "`x += `x;"}},
    {253, {kHlsl, "b = `(o[x] > 0 && `b`)`;"}},
    {254, {kHlsl, "x = `abs(`x`)`;"}},
    {254, {kHlsl, "x = `max(o[1], `x`)`;"}},
    {254, {kHlsl, "x = `r.Load(`x`)`;", "ByteAddressBuffer r;"}},
    {254, {kHlsl, "S s; x = `s.f(`x`)`;", "struct S { int f(int a) { return a; } };"}},
    {254, {kHlsl, "x = `f<int>(`x`)`;", "template <class T> T f(T a) { return a; }"}},
    {254, {kHlsl, "`switch (x) { default: `x++;`}`"}},
    {509, {kHlsl, "`do `x++;` while (b);`"}},
    {509, {kHlsl, "`{`x++;`}`"}},
    {203, {kHlsl, "x = `int2(x, `x`).y`;"}},
    {254, {kHlsl, "x = `f(`x`)`;", "int f(int a) { return a; }"}},
    {254, {kHlsl, "x = f$();", "int f0() { return 1; } `int f$(int a = f$-()) { return a; }`"}},
    {254,
     {kHlsl, "S s = {x}; x = (s` + s`).a;", "struct S { int a; S operator+(S t) { return t; } };"}},
    {509, {kHlsl, "`if (b) `x++;"}},
    {509, {kHlsl, "`while (b) `x++;"}},
    {255, {kHlsl, "`struct S$ { void f() {` `}};`"}},
    {511, {kHlsl, "", "`namespace a {` int c; `}`"}},
    {126,
     {kHlsl, "s[0] = u; s[1] = (S$)x;",
      "struct S0 { float2x2 m; bool c; }; `struct S$ { S$- a; };` S$ u; RWStructuredBuffer<S$> "
      "s;"}},
    {338,
     {kHlsl, "x = B<$>::v;",
      "template <int N> struct B { static const int v = B<N - 1>::v + 1; };"
      "template <> struct B<0> { static const int v = 0; };"}},
    {254,
     {kHlsl, "B<$>::T y = x;",
      "template <int N> struct B { typedef typename B<N - 1>::T T; };"
      "template <> struct B<0> { typedef int T; };"}},
    {127,
     {kHlsl, "B<$> y;", "template <int N> struct B : B<N - 1> {}; template <> struct B<0> {};"}},
    {127,
     {kHlsl, "B<$> y;", "template <int N> struct B { B<N - 1> m; }; template <> struct B<0> {};"}},
    {1024,
     {kHlsl, "f<$>();", "template <int N> void f() { f<N - 1>(); } template <> void f<0>() {}"}},
    {339,
     {kHlsl, "A$<int> y;",
      "template <class T> using A0 = T; `template <class T> using A$ = A$-<T>;`"}},
    {339,
     {kHlsl, "A$<> y;",
      "template <class T = int> struct A0 {}; `template <class T = A$-<> > struct A$ {};`"}},
    {257, {kHlsl, "x = `F(`x`)`;", "#define F(a) a"}},
    {255, {kHlsl, "", "#if `(`1`)`\n#endif"}},
};

TEST(StackTest, HoldsTheDeepestNestingAndItsRefusal) {
  OnSmallStack([] {
    for (const auto& [deepest, pattern] : kNests) {
      SCOPED_TRACE(pattern.Source(2));
      ExpectEveryFormat(pattern, deepest);
      for (const uint32_t n : {deepest + 1, 1500U}) {
        EXPECT_THAT(Translate(pattern.language, pattern.Source(n)).error,
                    testing::ContainsRegex("nest.* [0-9]+"));
      }
    }
  });
}

constexpr Pattern kChains[] = {
    {kWgsl, "x = x` + x`;"},
    {kWgsl, "b = b` && o[x] > 0`;"},
    {kWgsl, "let a0 = x; `let a$ = a$- * 3;` x = a$;"},
    {kWgsl, "x = c$;", "override c0 = 1; `override c$ = c$- + 1;`"},
    {kWgsl, "f$(&x);",
     "alias P = ptr<function, i32>; fn f0(p: P) { *p = 1; } `fn f$(p: P) { f$-(p); }`"},
    {kHlsl, "x = x` + x`;"},
    {kHlsl, "x = b` && o[x] > 0`;"},
    {kHlsl, "x = (b ? 1 : 0)` + (b ? 1 : 0)`;"},
    {kHlsl, "x++`, x++`;"},
    {kHlsl, "int a0 = x; `int a$ = a$- * 3;` x = a$;"},
    {kHlsl, "x = c$;", "static const int c0 = 1; `static const int c$ = c$- + 1;`"},
    {kHlsl, "f$(o)[0] = 1;",
     "typedef RWStructuredBuffer<int> R; R f0(R r) { return r; } `R f$(R r) { return f$-(r); }`"},
    {kHlsl, "x = F$(x);", "#define F0(a) a\n`#define F$(a) F$-(a)\n`"},
};

TEST(StackTest, ChainsTakeNone) {
  constexpr uint32_t kLinks = 2000;
  OnSmallStack([] {
    for (const Pattern& pattern : kChains) {
      SCOPED_TRACE(pattern.Source(2));
      ExpectEveryFormat(pattern, kLinks);
    }
    for (const Language language : {kWgsl, kHlsl}) {
      const std::string source = Pattern{language, "`if (x == $) { x++; } else `{}"}.Source(kLinks);
      EXPECT_EQ(Translate(language, source, Format::kHlsl).error, "");
      EXPECT_EQ(Translate(language, source).error,
                "SPIR-V allows at most 1023 levels of nested control flow");
    }
  });
}

}  // namespace
}  // namespace umber::test
