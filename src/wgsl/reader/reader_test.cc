// What expectation files cannot hold well: generated sources, and text that editors would alter.
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "test/support/generated_shaders.h"
#include "umber/umber.h"

namespace umber::wgsl::reader {
namespace {

using test::Expand;

// The first diagnostic, or nothing.
std::string Complaint(std::string source) {
  ReadOptions options;
  options.validate_ir = true;
  const ReadResult result = Shader::ReadWgsl(std::move(source), options);
  return result.diagnostics.empty() ? "" : result.diagnostics[0].message;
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
  for (const char* chain :
       {"fn f(a: i32) -> i32 { return a` + a`; }", "fn f(a: i32) { `if a == $ {} else `{} }",
        "fn f() {` f$(); } fn f$() {`}", "const first =` c$; const c$ =` 1;"}) {
    EXPECT_EQ(Complaint(Expand(chain, 50000)), "") << chain;
  }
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
  EXPECT_EQ(
      Complaint(Expand("struct S {`m$: u32,`} const s = S(`$,`); `const_assert s.m$ == $;`", 100)),
      "");
  EXPECT_EQ(Complaint(Expand("struct S {`m$: u32,` m$: u32 }", 100)),
            "there is already a member 'm100'");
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

TEST(WgslReaderTest, AContinuingBlockSeesWhatAnUnreachableStatementDeclares) {
  const auto diagnostics = [](const std::string& jump) {
    const std::string source = R"(
      diagnostic(off, chromium.unreachable_code);
      fn copy(to: ptr<function, i32>, origin: ptr<function, i32>) { *to = *origin; }
      fn f() {
        loop {
          )" + jump + R"(;
          var v = vec4f();
          var a = 1;
          continuing { var b = 2; copy(&a, &b); v.xy = vec2f(1); break if true; }
        }
      })";
    ReadOptions options;
    options.validate_ir = true;
    return Shader::ReadWgsl(source, options).diagnostics.size();
  };
  EXPECT_EQ(diagnostics("break"), 0U);
  EXPECT_EQ(diagnostics("return"), 0U);
  EXPECT_EQ(diagnostics("continue"), 2U);  // It skips `a` and `v`.
}

}  // namespace
}  // namespace umber::wgsl::reader
