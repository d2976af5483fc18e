#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/concat.h"
#include "dxc/request.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

// The option that each diagnostic names, after a `!` for an error.
std::string Warned(std::string_view source, std::vector<const char*> words = {}) {
  words.insert(words.end(), {"-spirv", "-T", "cs_6_0"});
  dxc::Request request;
  EXPECT_EQ(dxc::ParseRequest(words, request), "");
  const ReadResult result =
      Shader::ReadHlsl(Concat(source, "\n[numthreads(1, 1, 1)] void main() {}"), request.hlsl);
  std::string names;
  for (const Diagnostic& each : result.diagnostics) {
    const size_t name = each.message.rfind("[-W");
    names += Concat(names.empty() ? "" : " ", each.severity == Severity::kError ? "!" : "",
                    name == std::string::npos
                        ? each.message
                        : each.message.substr(name + 3, each.message.size() - name - 4));
  }
  return names;
}

std::string InBody(std::string_view body) {
  return Warned(Concat(
      "void set(out float x) { x = 1; } [[nodiscard]] int must() { return 1; } void f(int n) { ",
      body, " }"));
}

TEST(HlslWarningsTest, FindLikelyMistakes) {
  EXPECT_EQ(InBody("if (n = 3) {}"), "parentheses");
  EXPECT_EQ(InBody("n = 1.5;"), "literal-conversion");
  EXPECT_EQ(InBody("n = 3e10f;"), "literal-conversion");
  EXPECT_EQ(InBody("n = 0x100000000;"), "constant-conversion");
  EXPECT_EQ(InBody("must();"), "unused-result");
  EXPECT_EQ(InBody("float x; n = x; x = 1;"), "uninitialized");
  EXPECT_EQ(InBody("float sum; for (; n > 0; --n) sum += n;"), "uninitialized");
  EXPECT_EQ(Warned("void f(out float a, out float b) { a = 1; }"), "parameter-usage");
  EXPECT_EQ(Warned("groupshared int g = 1;"), "ignored-attributes");
  EXPECT_EQ(Warned("cbuffer C { float a = 2; };"), "vk-ignored-features");
}

TEST(HlslWarningsTest, LeaveSoundCodeAlone) {
  for (const char* body :
       {"if ((n = 3)) {}", "n = 2.0; n = (int)1.5; n = 0xffffffff; uint u = -1;", "(void)must();",
        "float x; set(x); n = x;", "float2 v; sincos(1, v.x, v.y); n = v.x;",
        "float last; for (int i = 0; i < n; ++i) { if (i) n -= last; last = i; }",
        "int x; n = sizeof(x);", "int a, b; (n ? a : b) = 1; n = a;"}) {
    EXPECT_EQ(InBody(body), "") << body;
  }
  EXPECT_EQ(Warned("struct E {}; void f(out E e, out float2 v, [[maybe_unused]] out int u, inout "
                   "int k) { v.x = 1; }"),
            "");
}

TEST(HlslWarningsTest, FollowTheOptions) {
  constexpr std::string_view kThree =
      "void f(float2 v) { float a = v; int b = 1.5; int c; b = c; }";
  EXPECT_EQ(Warned(kThree), "conversion literal-conversion uninitialized");
  EXPECT_EQ(Warned(kThree, {"-Wno-conversion"}), "uninitialized");
  EXPECT_EQ(Warned(kThree, {"-Wno-conversion", "-Wconversion", "-Wno-uninitialized"}),
            "conversion literal-conversion");
  EXPECT_EQ(Warned(kThree, {"-WX", "-Wno-everything"}), "");
  EXPECT_EQ(Warned(kThree, {"-Wno-everything", "-Wliteral-conversion"}), "literal-conversion");
  EXPECT_EQ(Warned(kThree, {"-WX", "-Wno-error=literal-conversion"}),
            "!conversion literal-conversion");
  EXPECT_EQ(Warned(kThree, {"-WX", "-Wno-conversion"}), "uninitialized");
  EXPECT_EQ(Warned(kThree, {"-Werror=uninitialized", "-Wno-conversion"}), "!uninitialized");
  EXPECT_EQ(Warned("int f() {}", {"-Wno-everything", "-no-warnings"}), "!return-type");
  EXPECT_EQ(Warned("int f() {}", {"-Wno-error=return-type"}), "return-type");
  EXPECT_EQ(Warned("#pragma message(\"a\")\n#warning b", {"-WX"}), "#pragma-messages !#warnings");
}

TEST(HlslWarningsTest, FollowThePragmasWhereTheCodeIsWritten) {
  EXPECT_EQ(Warned(R"(
    #pragma dxc diagnostic push
    #pragma dxc diagnostic ignored "-Wconversion"
    #pragma dxc diagnostic ignored "-Wmacro-redefined"
    #define A 1
    #define A 2
    template <class T> float quiet(T v) { return v; }
    #pragma dxc diagnostic pop
    float loud(float2 v) { quiet(v); return v; }
    _Pragma("clang diagnostic error \"-Wconversion\"")
    float fatal(float2 v) { return v; })"),
            "conversion !conversion");
}

TEST(HlslWarningsTest, AreShownAsTheOptionsAsk) {
  const Diagnostic error = {.message = "no",
                            .location = {.file = "a.hlsl", .line = 3, .column = 7}};
  const auto shown = [&](const char* option) {
    const char* words[] = {"-spirv", "-T", "cs_6_0", option};
    dxc::Request request;
    const std::string problem = dxc::ParseRequest(words, request);
    return problem.empty() ? request.Format(std::vector{error, error}) : problem;
  };
  EXPECT_EQ(shown("-fdiagnostics-format=msvc"), "a.hlsl(3,7): error: no\na.hlsl(3,7): error: no\n");
  EXPECT_EQ(shown("-ferror-limit=1"), "a.hlsl:3:7: error: no\n");
  EXPECT_EQ(shown("/Fda.pdb"), "'-Fd' is for DXIL, which Umber does not write");
}

}  // namespace
}  // namespace umber::hlsl::reader
