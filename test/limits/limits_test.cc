// The limits on size and work. Those on nesting are in stack_test.cc.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <span>
#include <string>

#include "test/support/generated_shaders.h"
#include "umber/hlsl.h"

namespace umber::test {
namespace {

using testing::HasSubstr;

struct Boundary {
  Pattern pattern;
  uint32_t most;
  std::string_view message;
  ReadLimits read = {};
  GenerateLimits generate = {};
  Format format = Format::kSpirv;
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
     74,
     "limit of 1000 steps",
     {.instantiation_steps = 1000}},
    {{kWgsl, "`o[x] = 1;`"}, 24, "work limit of 100", {}, {.added_instructions = 100}},
    {{kHlsl, "[unroll] for (int i = 0; i < $; ++i) x += t.Load(0, int2(i & 3, 0));",
      "Texture2D<int> t;"},
     58,
     "work limit of 1000",
     {},
     {.added_instructions = 1000}},
    {{kWgsl, "var m: mat4x4f; `m[x][x] = 1;`"},
     24,
     "rewriting stores for FXC exceeds the work limit of 1000",
     {},
     {.added_instructions = 1000},
     Format::kHlslFxc},

    {{kWgsl, "var `a` = 1;"}, 1024, "at most 1024 bytes"},
    {{kWgsl, "", "fn f(`p$: i32,`) {}"}, 255, "at most 255 parameters"},
    {{kWgsl, "", "struct S {`m$: i32,`}"}, 16383, "at most 16383 members"},
    {{kWgsl, "switch x { case `$,` default {} }"}, 16382, "at most 16383 cases"},
    {{kWgsl, "", "const a = array(`1u,`);"}, 32767, "limit of 32767 elements"},
    {{kWgsl, "", "alias A = `array<`i32`, 1>`;"}, 255, "more than 255 deep"},

    {{kHlsl, "x = `0`;"}, 1024, "limit of 1024 bytes"},
    {{kHlsl, "", "static int a` : A`;"}, 256, "limit of 256"},
    {{kHlsl, "", "[[vk::binding(0)]] Texture2D `t$, `last;"}, 255, "limit of 256"},
    {{kHlsl, "", "typedef int A[$];"}, 1 << 28, "from 1 to 268435456"},
    {{kHlsl, "", "Texture2D `t$, `last;"}, 16382, "at most 16384 resources"},
    {{kHlsl, "",
      "struct S { Texture2D t[$]; }; struct T { Texture2D t[$]; }; T f(S s) { return (T)s; }"},
     65536,
     "limit of 65536 scalars and resources"},
    {{kHlsl, "int `a`;"}, 1024, "limit of 1024 bytes"},
    {{kHlsl, "", "#define F(`p$, `last)"}, 1023, "1024"},
    {{kHlsl, "", "`struct B$ {};` struct Last {}; struct S : `B$, `Last {};"}, 255, "256"},
    {{kHlsl, "x = s.a[0][0];", "struct S { Buffer<int> a[$]; } s;"}, 4096, "4096 resources"},
    {{kHlsl, "[unroll] for (int i = 0; i < $; ++i) x += t.Load(0, i & 3);", "Texture1D<int> t;"},
     1024,
     "once loops are unrolled"},
    {{kHlsl, "[unroll] for (int i = 0; i < x && i < $; ++i) o[2] += t.Load(0, i & 3);",
      "Texture1D<int> t;"},
     32,
     "once loops are unrolled"},
};

constexpr Boundary kOutputBoundaries[] = {
    {{kWgsl, "`if x == $ { x++; } else `{}"}, 1023, "at most 1023 levels"},
    {{kHlsl, "x = f(`x, `x);", "[noinline] int f(`int p$, `int last) { return `p$ + `last; }"},
     254,
     "at most 255 parameters"},
    {{kHlsl, "x = s[x].m1;", "struct S {`int m$;`}; StructuredBuffer<S> s;"},
     16383,
     "at most 16383 members"},
    {{kHlsl, "switch (x) { `case $: `x++; }"}, 16383, "at most 16383 case values"},
    {{kHlsl, "x = c[x];", "static const int c[] = {`$, `};"},
     65532,
     "at most 65532 elements in a constant"},
    {{kHlsl, "int a[] = {`x, `}; x = a[x];"}, 65532, "at most 65532 elements in a constructor"},
    {{kWgsl, "`g$ = x;` `x += g$;`", "`var<private> g$: i32;`"},
     49147,
     "at most 49148 global variables"},
    {{kHlsl, "printf(\"`a`\");"}, 262131, "at most 65532 words in a string"},
    {{kHlsl, "printf(\"a\"`, x`);"}, 65529, "at most 65532 operands"},
    {{kWgsl, "x = u[x].x;", "@group(1) @binding(0) var<uniform> u: array<vec4i, $>;"},
     4096,
     "65536 bytes of an HLSL constant buffer",
     {},
     {},
     Format::kHlsl},
};

// These limits follow `tokens`.
constexpr ReadLimits kFewTokens = {.tokens = 5000};
constexpr Boundary kWorkBoundaries[] = {
    {{kWgsl, "", "fn f0() {} `fn f$() { f$-(); }` fn g() { f$(); } `@fragment fn e$() { g(); }`"},
     140,
     "checking its entry points exceeds the work limit of 40000",
     kFewTokens},
    {{kWgsl, "", "struct S {`@location($) m$: f32,`} `@fragment fn e$(s: S) {}`"},
     49,
     "checking its entry points exceeds the work limit of 40000",
     kFewTokens},
    {{kWgsl, "",
      "var<private> h: u32; fn f(p: ptr<private, u32>) { *p = 1; `h = 1; h = 2;` } `var<private> "
      "g$: u32; fn k$() { f(&g$); }`"},
     141,
     "looking for aliases exceeds the work limit of 40000",
     kFewTokens},
    {{kWgsl, "`var v$ = 0;` `while v1 < 9 {` `v$++;` `}` if v1 == 0 { workgroupBarrier(); }"},
     98,
     "analysing its uniformity exceeds the work limit of 10000",
     kFewTokens},

    {{kHlsl, "int2 a[$]; a[x] = x; x = ((int[2 * $])a)[x];"},
     1250,
     "work limit of 2500",
     kFewTokens},
    {{kHlsl, "float4x4 m = x; m = m` + m`;"}, 208, "work limit of 2500", kFewTokens},
    {{kHlsl, "float4x4 m = x; `m = -m;`"}, 208, "work limit of 2500", kFewTokens},
    {{kHlsl, "uint4x4 m = x; `m = f16tof32(m);`"}, 51, "work limit of 2500", kFewTokens},
    {{kHlsl, "`int a$;` f(`a$, `x); f(`a$, `x);", "void f(`out int, `int) {}"},
     208,
     "work limit of 2500",
     kFewTokens},
    {{kHlsl, "`s;`", "struct S { Buffer<int> a[100]; } s;"}, 25, "work limit of 2500", kFewTokens},
};

void ExpectBoundaries(std::span<const Boundary> boundaries) {
  for (const Boundary& each : boundaries) {
    const Pattern& pattern = each.pattern;
    SCOPED_TRACE(pattern.Source(2));
    const auto error_at = [&](uint32_t n) {
      return Translate(pattern.language, pattern.Source(n), each.format, each.read, each.generate)
          .error;
    };
    EXPECT_EQ(error_at(each.most), "");
    EXPECT_THAT(error_at(each.most + 1), HasSubstr(each.message));
  }
}

TEST(LimitsTest, EachHoldsUpToItsBoundary) { ExpectBoundaries(kBoundaries); }

TEST(LimitsTest, EachFormatHoldsUpToItsBoundary) { ExpectBoundaries(kOutputBoundaries); }

TEST(LimitsTest, WorkHoldsUpToItsBoundary) { ExpectBoundaries(kWorkBoundaries); }

// Of reading alone, for a source whose entry point is `f`.
struct ReadingBoundary {
  std::string_view declarations;
  uint32_t most;
  std::string_view message;
};

void ExpectReadingBoundaries(std::span<const ReadingBoundary> boundaries,
                             const std::string& profile, const ReadLimits& limits = {}) {
  for (const ReadingBoundary& each : boundaries) {
    SCOPED_TRACE(each.declarations);
    const auto error_at = [&](uint32_t n) {
      const ReadResult read = Shader::ReadHlsl(
          Pattern{kHlsl, "", each.declarations}.Source(n),
          {.profile = profile, .for_spirv = true, .entry_point = "f", .limits = limits});
      return read.shader ? "" : read.diagnostics[0].message;
    };
    EXPECT_EQ(error_at(each.most), "");
    EXPECT_THAT(error_at(each.most + 1), HasSubstr(each.message));
  }
}

TEST(LimitsTest, StageInputsAndOutputs) {
  constexpr ReadingBoundary kCases[] = {
      {"struct S {`float m$ : M$;`}; void f(S s) {}", 4096, "limit of 4096 inputs or outputs"},
      {"struct S {`float m$ : M$;`}; S f() { return (S)0; }", 4096,
       "limit of 4096 inputs or outputs"},
      {"void f(float a[$] : A) {}", 65536, "at most 65536 scalars"},
      {"void f(out float a[$] : A) {}", 65536, "at most 65536 scalars"},
  };
  ExpectReadingBoundaries(kCases, "vs_6_0");
}

TEST(LimitsTest, LongVectorsAndLibraries) {
  constexpr ReadingBoundary kCases[] = {
      {"[shader(\"raygeneration\")] void f() { vector<int, $> v; }", 1024, "from 1 to 1024"},
      {"[shader(\"raygeneration\")] void f() { vector<int, 1024> v = DispatchRaysIndex().x;"
       "`v += v;` }",
       8, "work limit of 2500"},
      {"[shader(\"raygeneration\")] void f() { vector<int, 1024> v = DispatchRaysIndex().x;"
       "`v = abs(v);` }",
       8, "work limit of 2500"},
      {"int u; `static int s$ = u;` void g() { `s$;` }"
       "`[shader(\"raygeneration\")] void f$() { g(); }`",
       21, "work limit of 2500"},
      {"void g0() {} `void g$() { g$-(); }` void g() { g$(); }"
       "`[shader(\"raygeneration\")] void f$() { g(); }`",
       85, "work limit of 2500"},
  };
  ExpectReadingBoundaries(kCases, "lib_6_9", kFewTokens);
}

TEST(LimitsTest, RereadingForTemplateArguments) {
  const auto error_at = [](uint32_t n) {
    const Pattern pattern = {kHlsl, "x = `(a < `x`)`;", "template <int N> static const int a = N;"};
    return Translate(kHlsl, pattern.Source(n), Format::kSpirv, {.nesting = 64}).error;
  };
  EXPECT_EQ(error_at(12), "'a' needs template arguments");
  EXPECT_THAT(error_at(13), HasSubstr("limit of 8 readings"));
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

// The first error in generating a small shader, or its output.
std::string Generated(const GenerateOptions& options) {
  const ReadResult read = Shader::ReadWgsl(Pattern{kWgsl, ""}.Source(0));
  if (!read.shader) return read.diagnostics[0].message;
  const Output output = read.shader->Generate(options);
  return output.status == Status::kOk ? output.bytes : output.diagnostics[0].message;
}

TEST(LimitsTest, SpirvIds) {
  constexpr size_t kBoundOffset = 12;
  const std::string module = Generated({});
  uint32_t bound = 0;
  std::memcpy(&bound, &module.at(kBoundOffset), sizeof bound);
  EXPECT_EQ(Generated({.spirv = {.max_id = bound}}), module);
  EXPECT_THAT(Generated({.spirv = {.max_id = bound - 1}}), HasSubstr("ids in a module"));
}

TEST(LimitsTest, SpirvEntryPointName) {
  const std::string longest(65535, 'a');
  EXPECT_THAT(Generated({.new_entry_point_name = longest}), HasSubstr(longest));
  EXPECT_EQ(Generated({.new_entry_point_name = longest + 'a'}),
            "SPIR-V allows at most 65535 bytes in an entry point's name");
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
      {{kHlsl, "`g;`",
        "`namespace n$ {} using namespace n$;` namespace n { int g; } using namespace n;"},
       2000,
       "limit of 10000 steps"},
      {{kHlsl, "", "`template <int> void f();`"}, 3000, "limit of 10000 steps"},
      {{kHlsl, "`__FILE__;`", "#line 1 \"`a`\""}, 1000, "limit of 10000 tokens"},
      {{kHlsl, "", "#line 1 \"`a`\"\n`#line 1\n`"}, 10000, "limit of 16777216 bytes"},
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
