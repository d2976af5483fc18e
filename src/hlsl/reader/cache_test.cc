// A read through a cache gives what a read alone gives, whatever the cache has seen before.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_replace.h"
#include "hlsl/reader/preprocessor/preprocessor.h"
#include "hlsl/reader/pruner.h"
#include "test/random/dice.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using testing::HasSubstr;

struct Job {
  std::string header;
  std::string source;
  HlslReadOptions options = {.profile = "cs_6_0"};
};

std::string Translate(Job job, std::shared_ptr<HlslCache> cache) {
  std::map<std::string, int> loads;
  job.options.cache = std::move(cache);
  job.options.load_include = [&](const std::string& path) -> std::optional<std::string> {
    EXPECT_EQ(++loads[path], 1);
    return job.header;
  };
  const ReadResult read = Shader::ReadHlsl("#include \"h.h\"\n" + job.source, job.options);
  std::string all = FormatDiagnostics(read.diagnostics);
  if (!read.shader) return all;
  for (const Format format : {Format::kSpirv, Format::kHlsl}) {
    const Output output = read.shader->Generate({.format = format, .debug = {.lines = true}});
    all += FormatDiagnostics(output.diagnostics) + output.bytes;
  }
  return all;
}

std::string Main(const std::string& statements) {
  return "RWStructuredBuffer<int> o; [numthreads(1, 1, 1)] void main() { " + statements + " }";
}

// Returns what `second` gives.
std::string ExpectAloneAsAfter(const Job& first, const Job& second) {
  const std::shared_ptr<HlslCache> cache = MakeHlslCache();
  for (int i = 0; i < 2; ++i) EXPECT_EQ(Translate(first, cache), Translate(first, nullptr));
  std::string alone = Translate(second, nullptr);
  EXPECT_EQ(Translate(second, cache), alone) << second.header << second.source;
  return alone;
}

std::string ExpectAloneAsAfter(const std::string& header, const std::string& source) {
  return ExpectAloneAsAfter({header, Main("")}, {header, source});
}

// The names of what a second read of the source skips.
std::string Skipped(const std::string& source) {
  const HlslReadOptions options = {.profile = "cs_6_0", .cache = MakeHlslCache()};
  EXPECT_TRUE(Shader::ReadHlsl(source, options).shader) << source;
  Sources sources;
  Symbols symbols;
  Diagnostics diagnostics(sources);
  Origins origins(sources, symbols, diagnostics);
  Warnings warnings(options, origins);
  const Preprocessed preprocessed = Preprocess(source, options, symbols, origins, warnings);
  const std::span<const Token> tokens = preprocessed.tokens;
  std::string names;
  for (const InertDefinition& skipped : Pruner(options, tokens, {}, symbols).FindUnnamed())
    names += std::string(symbols[tokens[Index(skipped.name)].symbol]) + " ";
  return names;
}

TEST(HlslCacheTest, SkipsWhatNothingThatIsReadNames) {
  EXPECT_EQ(Skipped(R"(
    static const int unused = 1; static const int used = 2;
    int leaf() { return used; }
    int branch() { static const int table[] = {1, 2}; return table[leaf()]; }
    int dead_leaf(int x) { if (x < unused) return 1; return 0; }
    namespace n { int dead() { return dead_leaf(0); } }
    struct S { int a; int Get() { return branch(); } int Dead() { return Get(); } };
  )" + Main("S s = {1}; o[0] = s.Get();")),
            "unused dead_leaf dead Dead ");
}

TEST(HlslCacheTest, KeepsWhatHasAnEffect) {
  for (const char* definition : {
           "static int g = 1; void writes() { g = 2; }",
           "void warns() { float2 v = float4(1, 2, 3, 4); }",
           "template <class T> T id(T x) { return x; } int instantiates() { return id(1); }",
           "template <class T> struct B { T t; }; void completes() { B<int> b; }",
           "void declares() { int elsewhere(); }",
           "void declares(struct Later l);",
           "RWBuffer<int> b; int bump() { return b[0]++; } static int runs = bump();",
           "void heap() { Buffer<int> b = ResourceDescriptorHeap[0]; }",
           "export void exported() {}",
           "[shader(\"compute\")] [numthreads(1, 1, 1)] void other() {}",
       }) {
    EXPECT_EQ(Skipped(definition + Main("")), "") << definition;
  }
}

TEST(HlslCacheTest, AnErrorIsTheOneThatAReadAloneGives) {
  const std::string header = "#pragma message(\"once\")\nint helper() { return 1; }";
  EXPECT_THAT(ExpectAloneAsAfter(header, Main("o[0] = helpr();")), HasSubstr("'helper'"));
  EXPECT_THAT(ExpectAloneAsAfter(header, "int helper() { return 2; }" + Main("")),
              HasSubstr("already defined"));
}

TEST(HlslCacheTest, AStringMayNameASkippedFunction) {
  const std::string header = R"(
    struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
    Factors Patch() { return (Factors)1; })";
  const std::string hull = R"(
    [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
    [outputcontrolpoints(3)] [patchconstantfunc("Patch")] float main() : A { return 1; })";
  EXPECT_THAT(ExpectAloneAsAfter({header, Main("")}, {header, hull, {.profile = "hs_6_0"}}),
              HasSubstr("Patch"));
}

TEST(HlslCacheTest, AFunctionIsCheckedAgainWhenWhatItDependsOnChanges) {
  const std::string header = "T make() { return (T)0; } int unused() { return make().y; }";
  const auto with = [&](const char* define) {
    return Job{header, Main(""), {.defines = {define}, .profile = "cs_6_0"}};
  };
  EXPECT_THAT(ExpectAloneAsAfter(with("T=int2"), with("T=int1")), HasSubstr("error"));

  const std::string halves = "void unused() { float16_t h = 1; }";
  EXPECT_THAT(
      ExpectAloneAsAfter({halves, Main(""), {.profile = "cs_6_2", .enable_16bit_types = true}},
                         {halves, Main(""), {.profile = "cs_6_2"}}),
      HasSubstr("error"));

  const std::string warns = "void unused() { float2 v = float4(1, 2, 3, 4); }";
  EXPECT_THAT(ExpectAloneAsAfter({warns, Main(""), {.profile = "cs_6_0", .warnings = false}},
                                 {warns, Main("")}),
              HasSubstr("warning"));
}

TEST(HlslCacheTest, AFileThatChangesIsScannedAgain) {
  const std::string source = Main("o[0] = f();");
  EXPECT_THAT(ExpectAloneAsAfter({"int f() { return 3 + 11; }", source},
                                 {"int f() { return 3 * 11; }", source}),
              HasSubstr("33"));
}

TEST(HlslCacheTest, FilesOfOneSizeMayDifferOnlyInTheMiddle) {
  const std::string padding = "\n//" + std::string(4096, '-') + "\n";
  const std::string source = Main("o[0] = f();");
  EXPECT_THAT(ExpectAloneAsAfter({padding + "int f() { return 3 + 11; }" + padding, source},
                                 {padding + "int f() { return 3 * 11; }" + padding, source}),
              HasSubstr("33"));
}

struct HeaderLine {
  const char* text;
  const char* use = "1";
};

// Some hide tokens, or make the scanner start in the middle of what was kept.
constexpr HeaderLine kHeaderLines[] = {
    {"#define K 3\n", "K"},
    {"#undef K\n"},
    {"#if 0\n don't /* scan\n#else\n // */ this\n#endif\n"},
    {"#if !A\n static const int a$ = 1; // \\\n b\n#endif\n", "a$"},
    {"static int g$ = $; void set$() { g$ = 0; } int get$() { return g$ + K; }\n", "get$()"},
    {"int f$(int x) { return x < A ? x * 1e+1 : \\\n-x; } /* a\n b */ int h$() { return f$(2); }\n",
     "h$()"},
    {"struct S$ { int a; int f(int x) { return a + x + __LINE__; } };\n", "((S$)1).f(o[1])"},
    {"#define CALL$(x) f$(x)\n int f$(float x) { return 7; }\n", "CALL$(1)"},
    {"#pragma pack_matrix(row_major)\n"},
    {"static const float t$[] = {1, 2.5}; int get$() { return t$[A]; }\n", "get$()"},
};

TEST(HlslCacheTest, ThreadsWithRandomHeadersAndDefinesGetWhatTheyWouldAlone) {
  test::random::Dice dice(1);
  std::vector<Job> jobs;
  std::vector<std::string> alone;
  size_t valid = 0;
  for (int i = 0; i < 12; ++i) {
    std::string header = "static const int K = 5;\n";
    std::vector<std::string> uses = {"missing"};
    for (uint32_t number = 0; number < 16; ++number) {
      const HeaderLine& line = kHeaderLines[dice.Below(std::size(kHeaderLines))];
      header += absl::StrReplaceAll(line.text, {{"$", std::to_string(number)}});
      uses.push_back(absl::StrReplaceAll(line.use, {{"$", std::to_string(number)}}));
    }
    for (int j = 0; j < 16; ++j) {
      Job& job = jobs.emplace_back(Job{header, Main("o[0] = " + dice.Pick(uses) + ";")});
      job.options.defines = {"A=" + std::to_string(dice.Below(2))};
      alone.push_back(Translate(job, nullptr));
      valid += alone.back().find("error") == std::string::npos ? 1 : 0;
    }
  }
  EXPECT_GT(valid, jobs.size() / 2);
  // The smaller cache fills, and starts again, many times.
  for (const size_t bytes : {size_t{1} << 24, size_t{1} << 15}) {
    const std::shared_ptr<HlslCache> cache = MakeHlslCache(bytes);
    std::vector<std::jthread> threads;
    for (const size_t stride : {1, 5, 7}) {
      threads.emplace_back([&, stride] {
        for (size_t i = 0, at = 0; i < jobs.size(); ++i, at = (at + stride) % jobs.size())
          EXPECT_EQ(Translate(jobs[at], cache), alone[at]) << jobs[at].header << jobs[at].source;
      });
    }
  }
}

}  // namespace
}  // namespace umber::hlsl::reader
