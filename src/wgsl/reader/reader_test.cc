// What expectation files cannot hold well: generated sources, and text that editors would alter.
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "umber/umber.h"
#include "wgsl/reader/limits.h"

namespace umber::wgsl {
namespace {

// The first diagnostic, or nothing.
std::string Complaint(std::string source) {
  ReadOptions options;
  options.validate_ir = true;
  const ReadResult result = Shader::ReadWgsl(std::move(source), options);
  return result.diagnostics.empty() ? "" : result.diagnostics[0].message;
}

// `count` copies, each with its number in place of '#'.
std::string Repeat(std::string_view pattern, uint32_t count) {
  std::string text;
  for (uint32_t i = 0; i < count; ++i) {
    for (const char c : pattern) text += c == '#' ? std::to_string(i) : std::string(1, c);
  }
  return text;
}

TEST(WgslReaderTest, ReadsLiteralsExactly) {
  EXPECT_EQ(Complaint(R"(
    enable f16;
    const_assert 0x1f == 31 && 0x1p4f == 16 && 0x.8 == 0.5 && 0x1.f == 1.9375;
    const_assert 1e2 == 100 && .5e1 == 5 && 01.5 == 1.5 && 0f == 0 && 1e-999 == 0;
    const_assert 9223372036854775807 - 9223372036854775806 == 1 && 4294967295u + 1 == 0;
    const_assert 65504h == 0x1.ffcp15h && 0x1p-149f > 0 && 2049h == 2048h;
  )"),
            "");
}

TEST(WgslReaderTest, TellsTemplateListsFromOperators) {
  EXPECT_EQ(Complaint(R"(
    const a = 1;
    const b = 2;
    const nested: array<vec2<i32>, 1>= array<vec2<i32>, i32(b > a)>(vec2(a));
    alias Shifted = array<array<i32, a << b>, (b >> a)>;
    const_assert Shifted()[0][3] == 0;
    const_assert a < b || a > b;
    const_assert a <= b && b >= a;
    const_assert a--b == 3 && --a == a;
  )"),
            "");
}

TEST(WgslReaderTest, FollowsUnicode14) {
  EXPECT_EQ(
      Complaint("const \u0394\u00b7x\u2028=\u200e1; // \u0085 const_assert \u0394\u00b7x == 2;"),
      "this assertion is false");
  EXPECT_EQ(Complaint("const \u00b7x = 1;"), "the character U+00B7 is not allowed here");
  EXPECT_EQ(Complaint("const \U00016AA0 = 1;"), "");  // Tangsa, new in 14.
  EXPECT_EQ(Complaint("const \U00011F04 = 1;"),
            "the character U+11F04 is not allowed here");  // Kawi.
}

TEST(WgslReaderTest, LongChainsNeedNoRecursion) {
  constexpr uint32_t kLength = 50000;
  EXPECT_EQ(Complaint("fn f(a: i32) -> i32 { return a" + Repeat(" + a", kLength) + "; }"), "");
  EXPECT_EQ(Complaint("fn f(a: i32) { " + Repeat("if a == # {} else ", kLength) + "{} }"), "");
  EXPECT_EQ(Complaint("fn f() {" + Repeat(" f#(); } fn f#() {", kLength) + "}"), "");
  EXPECT_EQ(Complaint("const first =" + Repeat(" c#; const c# =", kLength) + " 1;"), "");
}

TEST(WgslReaderTest, AnAbstractArrayKeepsItsConversionsApart) {
  EXPECT_EQ(Complaint(R"(
    const table = array(1, -2);
    const halves: array<f32, 2> = table;
    const whole: array<i32, 2> = table;
    const again: array<f32, 2> = table;
    const_assert halves[0] / 2 == 0.5 && whole[0] / 2 == 0 && again[1] / 4 == -0.5;
  )"),
            "");
}

TEST(WgslReaderTest, FindsEachMemberOfALongStruct) {
  const std::string members = "struct S {" + Repeat("m#: u32,", 100);
  const std::string value = "} const s = S(" + Repeat("#,", 100) + ");";
  EXPECT_EQ(Complaint(members + value + Repeat("const_assert s.m# == #;", 100)), "");
  EXPECT_EQ(Complaint(members + "m99: u32 }"), "there is already a member 'm99'");
}

TEST(WgslReaderTest, RefusesWorkThatOutgrowsTheSource) {
  const std::string entry_points =
      "the shader is too complex: checking its entry points exceeds the work limit of 16000000";
  const std::string chain = "fn first() {" + Repeat(" f#(); } fn f#() {", 4000) + "}";
  EXPECT_EQ(Complaint(chain + Repeat("@fragment fn e#() { first(); }", 4000)), entry_points);
  EXPECT_EQ(Complaint("struct S {" + Repeat("@location(#) m#: f32,", 2000) + "}" +
                      Repeat("@fragment fn e#(s: S) {}", 2000)),
            entry_points);
  EXPECT_EQ(Complaint("fn set_it(p: ptr<private, u32>) { *p = 1; " + Repeat("h = 1;", 5000) + "}" +
                      "var<private> h: u32;" +
                      Repeat("var<private> g#: u32; fn k#() { set_it(&g#); }", 4000)),
            "the shader is too complex: looking for aliases exceeds the work limit of 16000000");

  const std::string mixer = "fn mix_all(" + Repeat("p#: ptr<function, u32>,", 200) +
                            ") { let sum = 0" + Repeat(" + *p#", 200) + ";" +
                            Repeat("*p# = sum;", 200) + "}";
  EXPECT_EQ(Complaint(mixer + "fn f() {" + Repeat("var v#: u32;", 200) +
                      Repeat("mix_all(" + Repeat("&v#,", 200) + ");", 200) +
                      "if v0 == 0 { workgroupBarrier(); } }"),
            "the shader is too complex: analysing its uniformity exceeds the work limit");
}

TEST(WgslReaderTest, WhatAParameterPointsToIsUniformOnceAssigned) {
  const auto shader = [](const std::string& body) {
    return "fn f(p: ptr<function, u32>) {" + body + R"( if *p == 1 { workgroupBarrier(); } }
      @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
        var values: array<u32, 2>;
        f(&values[i]);
      })";
  };
  EXPECT_EQ(Complaint(shader("*p = 1;")), "");
  EXPECT_NE(Complaint(shader("")).find("uniform"), std::string::npos);
}

TEST(WgslReaderTest, AShortCircuitExcusesValuesButNotAnInstructionsConstants) {
  const std::string start =
      "@group(0) @binding(0) var t: texture_2d<f32>; fn f(s: sampler, i: u32) { _ = false && ";
  EXPECT_EQ(Complaint(start + "i / 0 > 1 / 0; }"), "");
  EXPECT_NE(Complaint(start + "textureGather(7, t, s, vec2f()).x > 0; }").find("but is 7"),
            std::string::npos);
}

// Each case reads at its limit, and is refused just past it.
TEST(WgslReaderTest, EnforcesItsLimits) {
  const struct {
    uint32_t limit;
    std::string (*source)(uint32_t);
    std::string_view message;
  } cases[] = {
      {ReadLimits().nesting,
       [](uint32_t n) {
         return "const a = " + Repeat("(", n - 1) + "1" + Repeat(")", n - 1) + ";";
       },
       "expressions are nested more than 512 deep"},
      {kMaxBlockDepth, [](uint32_t n) { return "fn f() " + Repeat("{", n) + Repeat("}", n); },
       "blocks are nested more than 255 deep"},
      {kMaxTypeDepth,
       [](uint32_t n) {
         return "alias A = " + Repeat("array<", n) + "i32" + Repeat(", 1>", n) + ";";
       },
       "this type is nested more than 64 deep"},
      {kMaxNameBytes, [](uint32_t n) { return "const " + Repeat("a", n) + " = 1;"; },
       "a name can have at most 1024 bytes"},
      {kMaxParameters, [](uint32_t n) { return "fn f(" + Repeat("p#: i32,", n) + ") {}"; },
       "a function can have at most 255 parameters"},
      {kMaxStructMembers, [](uint32_t n) { return "struct S {" + Repeat("m#: i32,", n) + "}"; },
       "a struct can have at most 16383 members"},
      {kMaxCaseSelectors,
       [](uint32_t n) {
         return "fn f() { switch 0 { case " + Repeat("#,", n - 1) + "default {} } }";
       },
       "a 'switch' can have at most 16383 cases"},
      {kMaxArrayConstructorElements,
       [](uint32_t n) { return "const a = array(" + Repeat("1u,", n) + ");"; },
       "'array<u32, 32768>' is over the limit of 32767 elements in a constructor"},
  };
  for (const auto& [limit, source, message] : cases) {
    EXPECT_EQ(Complaint(source(limit)), "") << message;
    EXPECT_EQ(Complaint(source(limit + 1)), message);
  }
  EXPECT_EQ(Complaint(std::string(ReadLimits().source_bytes + 1, ' ')),
            "the source is longer than the limit of 16777216 bytes");
}

}  // namespace
}  // namespace umber::wgsl
