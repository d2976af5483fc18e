// The limits on size and work. Those on nesting are in stack_test.cc, and WGSL's fixed ones are
// beside its reader.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "test/support/generated_shaders.h"

namespace umber::test {
namespace {

using testing::HasSubstr;

constexpr Format kFormats[] = {Format::kSpirv, Format::kHlsl, Format::kHlslFxc};

struct Boundary {
  Pattern pattern;
  uint32_t most;
  std::string_view message;
  ReadLimits read = {};
  GenerateLimits generate = {};
};

// A shader's fixed part has 58 tokens in WGSL, and 44 in HLSL.
constexpr Boundary kBoundaries[] = {
    {{kWgsl, "` `"}, 856, "limit of 1000 bytes", {.source_bytes = 1000}},
    {{kHlsl, "` `"}, 894, "limit of 1000 bytes", {.source_bytes = 1000}},
    {{kWgsl, "`;`"}, 42, "limit of 100 tokens", {.tokens = 100}},
    {{kHlsl, "`;`"}, 56, "limit of 100 tokens", {.tokens = 100}},
    {{kHlsl, "", "#if `1 + `1\n#endif"}, 49, "limit of 100 tokens", {.tokens = 100}},
    {{kHlsl, "", "#define A `;`"}, 100, "limit of 100 tokens", {.tokens = 100}},
    {{kWgsl, "x = `~`x;"}, 19, "more than 20 deep", {.nesting = 20}},
    {{kHlsl, "x = `~`x;"}, 16, "limit of 20", {.nesting = 20}},
    {{kWgsl, "var a: array<i32, $>;"}, 25, "100 bytes", {.type_bytes = 100}},
    {{kHlsl, "int a[$]; x = a[x];"}, 25, "limit of 100 bytes", {.type_bytes = 100}},
    {{kHlsl, "`A `", "#define A ;"}, 50, "limit of 100 tokens", {.macro_tokens = 100}},
    {{kHlsl, "f<$>();", "template <int N> void f() { f<N - 1>(); } template <> void f<0>() {}"},
     138,
     "limit of 1000 steps",
     {.instantiation_steps = 1000}},
    {{kWgsl, "`o[x] = 1;`"}, 24, "work limit of 100", {}, {.added_instructions = 100}},
    {{kHlsl, "[unroll] for (int i = 0; i < $; ++i) x += t.Load(0, int2(i & 3, 0));",
      "Texture2D<int> t;"},
     58,
     "work limit of 1000",
     {},
     {.added_instructions = 1000}},

    {{kHlsl, "int `a`;"}, 1024, "limit of 1024 bytes"},
    {{kHlsl, "", "#define F(`p$, `last)"}, 1023, "1024"},
    {{kHlsl, "", "`struct B$ {};` struct Last {}; struct S : `B$, `Last {};"}, 255, "256"},
    {{kHlsl, "x = s.a[0][0];", "struct S { Buffer<int> a[$]; } s;"}, 4096, "4096 resources"},
};

TEST(LimitsTest, EachHoldsUpToItsBoundary) {
  for (const Boundary& each : kBoundaries) {
    const Pattern& pattern = each.pattern;
    SCOPED_TRACE(pattern.Source(2));
    const auto error_at = [&](uint32_t n) {
      return Translate(pattern.language, pattern.Source(n), Format::kSpirv, each.read,
                       each.generate)
          .error;
    };
    EXPECT_EQ(error_at(each.most), "");
    EXPECT_THAT(error_at(each.most + 1), HasSubstr(each.message));
  }
}

TEST(LimitsTest, IncludeDepth) {
  const std::string source =
      "#if __COUNTER__ < 5\n#include \"self\"\n#else\n[numthreads(1, 1, 1)] void main() {}\n#endif";
  EXPECT_EQ(Translate(kHlsl, source, Format::kSpirv, {.include_depth = 5}).error, "");
  EXPECT_EQ(Translate(kHlsl, source, Format::kSpirv, {.include_depth = 4}).error,
            "includes are nested more than 4 deep");
}

TEST(LimitsTest, OutputBytes) {
  const std::string source = Pattern{kWgsl, "`x++;`"}.Source(100);
  for (const Format format : kFormats) {
    const auto size = static_cast<uint32_t>(Translate(kWgsl, source, format).output_bytes);
    EXPECT_EQ(Translate(kWgsl, source, format, {}, {.output_bytes = size}).error, "");
    EXPECT_EQ(Translate(kWgsl, source, format, {}, {.output_bytes = size - 1}).error,
              "the output is longer than the limit of " + std::to_string(size - 1) + " bytes");
  }
}

// Each takes exponential or quadratic work, unless something counts it.
TEST(LimitsTest, WorkThatOutgrowsTheSourceIsCounted) {
  constexpr ReadLimits kSmall = {.macro_tokens = 10'000, .instantiation_steps = 10'000};
  constexpr Boundary kCases[] = {
      {{kHlsl, "x = f$();", "int f0() { return 1; } `int f$(int a = f$-() + f$-()) { return a; }`"},
       60,
       "limit of 10000 steps"},
      {{kHlsl, "`f(x);`", "void f(int a) {} `struct S$ {}; void f(S$ a) {}`"},
       1000,
       "limit of 10000 steps"},
      {{kHlsl, "printf(`A `);", "#define A \"`a`\""}, 1000, "limit of 10000 tokens"},
      {{kHlsl, "S$ a = u;", "struct S0 { Texture2D t; }; `struct S$ { S$- a, b; };` S$ u;"},
       40,
       "at most 4096 resources"},
  };
  for (const Boundary& each : kCases) {
    for (const Format format : kFormats) {
      EXPECT_THAT(Translate(kHlsl, each.pattern.Source(each.most), format, kSmall).error,
                  HasSubstr(each.message));
    }
  }
}

TEST(LimitsTest, RewritingStoresForFxcIsCounted) {
  const auto error_at = [](uint32_t n) {
    const std::string source = Pattern{kWgsl, "var m: mat4x4f; `m[x][x] = 1;`"}.Source(n);
    return Translate(kWgsl, source, Format::kHlslFxc, {}, {.added_instructions = 1000}).error;
  };
  EXPECT_EQ(error_at(10), "");
  EXPECT_THAT(error_at(100), HasSubstr("rewriting stores for FXC exceeds the work limit of 1000"));
}

constexpr Pattern kHugeArrays[] = {
    {kWgsl, "var a: A; x = a[x].i + A()[x].i + p[x].i + w[x].i;",
     "struct S { i: i32, v: vec3f } alias A = array<S, $>; var<private> p: A; var<workgroup> w: "
     "A;"},
    {kWgsl, "var a = s; w = a; s = workgroupUniformLoad(&w); s = A();",
     "struct S { v: vec3f, m: mat2x2f } alias A = array<S, $>; var<workgroup> w: A;"
     "@group(1) @binding(0) var<storage, read_write> s: A;"},
    {kHlsl, "S a = (S)0; g = a; s[0] = g; s[1] = s[2]; r.Store(0, a); g = r.Load<S>(4);",
     "struct S { float f[$]; bool b[$]; }; groupshared S g; RWStructuredBuffer<S> s;"
     "RWByteAddressBuffer r;"},
    {kHlsl, "T t = {s[0], 1}; U u = (U)s[1]; x = t.f[x] + u.i[x];",
     "struct S { float f[$]; }; struct T { float f[$]; int i; }; struct U { int i[$]; };"
     "StructuredBuffer<S> s;"},
};

TEST(LimitsTest, HugeArraysAreZeroedAndCopiedInShortCode) {
  for (const Pattern& pattern : kHugeArrays) {
    SCOPED_TRACE(pattern.Source(2));
    for (const Format format : kFormats) {
      const Outcome outcome = Translate(pattern.language, pattern.Source(1'000'000), format);
      EXPECT_EQ(outcome.error, "");
      EXPECT_LT(outcome.output_bytes, 10'000U);
    }
  }
}

}  // namespace
}  // namespace umber::test
