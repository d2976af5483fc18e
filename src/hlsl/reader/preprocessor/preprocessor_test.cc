#include <gtest/gtest.h>

#include <map>
#include <string>
#include <utility>

#include "umber/hlsl.h"

namespace umber {
namespace {

using Files = std::map<std::string, std::string>;

Output PreprocessWith(std::string source, const Files& files = {}, HlslReadOptions options = {}) {
  options.file_name = "src/main.hlsl";
  options.load_include = [&](const std::string& path) {
    const auto file = files.find(path);
    return file != files.end() ? std::optional(file->second) : std::nullopt;
  };
  return PreprocessHlsl(std::move(source), options);
}

// The output on one line and without its `#line` directives, or else the first diagnostic.
std::string Text(std::string source, const Files& files = {}, HlslReadOptions options = {}) {
  const Output output = PreprocessWith(std::move(source), files, std::move(options));
  if (!output.diagnostics.empty()) return output.diagnostics[0].message;
  std::string text;
  for (std::string_view rest = output.bytes; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    if (line.empty() || line.starts_with("#line")) continue;
    text.append(text.empty() ? "" : " ").append(line);
  }
  return text;
}

struct Case {
  std::string source;
  std::string_view expected;
};

void ExpectTexts(std::initializer_list<Case> cases) {
  for (const Case& c : cases) EXPECT_EQ(Text(c.source), c.expected) << c.source.substr(0, 200);
}

TEST(PreprocessorTest, ExpandsAndRescans) {
  ExpectTexts({
      {"#define A B + A\n#define B A\nA", "A + A"},
      {"#define F(x) [ x]\nF F(F(1)) F\n(2)", "F [ [ 1]] [ 2]"},
      {"#define F(x) x G\n#define G(x) F(x)\nF(1)(2)(3)", "1 2 G(3)"},
      {"#define ID(x) x\n#define S ID(S\nS)", "S"},
      {"#define F(a, b) b a\nF((1, 2), ) F(, 3)", "(1, 2) 3"},
      {"#define E\n#define F() 1\nF E () F()", "F () 1"},
      {"#define F(x) x\nF(\n#undef F\n1) F(2)", "1 F(2)"},
      {"#define M -\n-M 1", "- - 1"},
      {"__COUNTER__ __COUNTER__\n__LINE__ __FILE__", "0 1 2 \"src/main.hlsl\""},
      {"#define T(x) x x\nT(__COUNTER__)", "0 0"},
  });
}

TEST(PreprocessorTest, TakesTheLongestPunctuatorWhereverItStands) {
  ExpectTexts({
      {"a<\\\n<=b+\\\n+c", "a<<= b++ c"},
      {"#define C(a, b) a ## b\nC(-, >) C(x, y).z C(., 5)", "-> xy.z .5"},
      {"#define S(x) #x\nS(a-->b::c&&=d)", "\"a-->b::c&&=d\""},
      {"#define M 1\nM+M M(M) M\n#undef M\nM", "1+1 1(1) 1 M"},
  });
}

TEST(PreprocessorTest, EverySpellingOfAPathNamesOneFile) {
  for (const char* path : {"d/a.h", "./d/a.h", "d//a.h", "d\\a.h", "d/../d/a.h", "../src/d/a.h"}) {
    EXPECT_EQ(Text(std::string("#include \"d/a.h\"\n#include \"") + path + "\"",
                   {{"src/d/a.h", "#pragma once\nx"}}),
              "x")
        << path;
  }
}

TEST(PreprocessorTest, PastesAndStringizes) {
  ExpectTexts({
      {"#define C(a, b, c) a ## b ## c\nC(x, , 1) C(, , ) C(<, <, =) C(1, e, +)", "x1 <<= 1e+"},
      {"#define X 1\n#define XY 2\n#define C(a, b) a ## b\nC(X, Y) C(X, )", "2 1"},
      {"#define S(x) #x\nS( a  +\n\"\\n\" /**/ '\"' ) S()", R"("a + \"\\n\" '\"'" "")"},
      {"#define S(x) #x\n#define T(x) S(x)\n#define V 1 2\nS(V) T(-V)", R"("V" "-1 2")"},
      {"#define V(...) <__VA_ARGS__>\nV() V(1, (2, 3))", "<> <1, (2, 3)>"},
      {"#define V(a, ...) f(a, ##__VA_ARGS__)\nV(1) V(1, ) V(1, 2)", "f(1) f(1,) f(1,2)"},
      {"#define V(rest...) #rest\nV(1,2)", "\"1,2\""},
  });
}

TEST(PreprocessorTest, KeepsOptionalTokensOnlyForVariableArguments) {
  ExpectTexts({
      {"#define F(a, ...) f(a __VA_OPT__(, (a)) __VA_ARGS__)\nF(1) F(1,) F(1, 2)",
       "f(1) f(1) f(1 , (1) 2)"},
      {"#define E\n#define F(...) [__VA_OPT__(x)]\nF(E) F(,)", "[] [x]"},
      {"#define F(...) a ## __VA_OPT__(b c) ## d\nF() F(1)", "ad ab cd"},
      {"#define F(x, ...) __VA_OPT__(a x ## x) ## b\nF(, 1)", "a b"},
      {"#define V 7\n#define F(x, ...) #__VA_OPT__(x x ## x)\nF(V) F(V, 1)", R"("" "7 VV")"},
      {"#define F(x) __VA_OPT__(x)\nF(1)", "__VA_OPT__(1)"},
  });
}

TEST(PreprocessorTest, FollowsItsOptions) {
  const std::string paste = "#define N 2\n#define C(a, b) a ## b\nC(v, N)";
  EXPECT_EQ(Text(paste), "vN");
  EXPECT_EQ(Text(paste, {}, {.legacy_macro_expansion = true}), "v2");
  EXPECT_EQ(Text("#line 70\n__LINE__", {}, {.ignore_line_directives = true}), "2");
}

TEST(PreprocessorTest, IncludesTheNextFileOfAName) {
  const Files files = {
      {"a/x.h", "1\n#include_next <x.h>"}, {"c/x.h", "2"}, {"a/vk/spirv.h", "own"}};
  EXPECT_EQ(Text("#include <x.h>", files, {.include_folders = {"a", "b", "c"}}), "1 2");
  EXPECT_EQ(Text("#include <x.h>", files, {.include_folders = {"a"}}), "cannot find <x.h>");
  EXPECT_EQ(Text("#include <vk/spirv.h>", files, {.include_folders = {"a"}}), "own");
  EXPECT_EQ(Text("#if __has_include(<vk/spirv.h>)\nyes\n#endif"), "yes");
}

TEST(PreprocessorTest, EvaluatesConditions) {
  for (const char* condition : {
           "'\\x41' == 65 && '\\101' == 'A' && '\\0' == 0",
           "1 + 2 * 3 == 7 && (1 << 4 | 1) == 0x11 && 010 == 8 && 0b11 == 3 && 'a' == 97",
           "-1 < 0 && -1 > 0u && -7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && ~0 == -1",
           "(1 || 1 / 0) && !(0 && 1 / 0) && (0 ? 1 / 0 : 1 ? 2 : 3) == 2",
           "true && !false && !unknown && defined D && defined(D) && !defined(E) && D",
           "defined(__has_include) && !__has_include(<none.h>) && !__has_feature(any)",
       }) {
    EXPECT_EQ(Text(std::string("#define D !defined(E)\n#if ") + condition + "\nyes\n#endif"),
              "yes");
  }
  ExpectTexts({
      {"#if 0\na\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif", "b"},
      {"#ifdef A\n#if (\n#else\n#bogus\n#endif\ndon't\n#else\nb\n#endif", "b"},
      {"#if 0\n/*\n#else\n*/ \"/*\"\n/**/ # else\nb\n#endif", "b"},
  });
}

TEST(PreprocessorTest, TakesFilesAsPeopleSaveThem) {
  ExpectTexts({
      {"\xef\xbb\xbf#define A \\\r\n1\r\nA // caf\xe9 \\\r\nhidden\r\n/* \xff */ 2", "1 2"},
      {"#define A 1\rA", "1"},
      {"na\\\nme +\\\n= \"a\\\nb\" /\\\n* c *\\\n/ 1.#INF", "name += \"ab\" 1.#INF"},
      {std::string("\xff\xfe\xe9\0 \0b\0", 8), "\xc3\xa9 b"},
      {std::string("\xfe\xff\0a", 4), "a"},
  });
}

TEST(PreprocessorTest, FindsIncludes) {
  const Files files = {
      {"src/a.h", "near"},
      {"lib/a.h", "far"},
      {"lib/deep/b.h", "#include \"..\\a.h\"\n#include \"once.h\""},
      {"src/once.h", "#pragma once\nonce"},
      {"src/guarded.h", "#ifndef G\n#define G\nguarded\n#endif"},
      {"src/partly.h", "#ifndef P\n#define P\n#else\nagain\n#endif"},
      {"src/after.h", "#ifndef Q\n#define Q\n#endif\nafter"},
  };
  const auto twice = [](const std::string& name) {
    return "#include \"" + name + "\"\n#include \"./" + name + "\"\n";
  };
  const HlslReadOptions options = {.include_folders = {"lib"}};
  EXPECT_EQ(Text("#include \"a.h\"\n#include <a.h>", files, options), "near far");
  EXPECT_EQ(Text("#define H <deep/b.h>\n#include H\n" + twice("once.h"), files, options),
            "far once");
  EXPECT_EQ(Text(twice("guarded.h") + "#undef G\n" + twice("guarded.h"), files), "guarded guarded");
  EXPECT_EQ(Text(twice("partly.h") + twice("after.h"), files), "again after after");
}

TEST(PreprocessorTest, DefinesWhatTheOptionsSay) {
  const HlslReadOptions options = {
      .defines = {"A", "B=", "C(x)=x=x"}, .profile = "ms_6_5", .version = 2018, .for_spirv = true};
  EXPECT_EQ(Text("A B C(2) __SHADER_TARGET_STAGE __SHADER_TARGET_MINOR __HLSL_VERSION __spirv__",
                 {}, options),
            "1 2=2 13 5 2018 1");
  EXPECT_EQ(Text("", {}, {.profile = "xs_6_0"}), "'xs_6_0' is not a profile, such as 'ps_6_0'");
  EXPECT_EQ(Text("", {}, {.version = 2019}),
            "the HLSL version must be 2016, 2017, 2018, 2021 or 202x");
  EXPECT_EQ(Text("", {}, {.defines = {"A=\nb"}}),
            "a macro's definition must not hold a line break");
}

TEST(PreprocessorTest, KeepsLinesAndPragmas) {
  const char* source = R"(a
#pragma pack_matrix(row_major)
#define A 1
#pragma push_macro("A")
#undef A
#pragma pop_macro("A")
A _Pragma("dxc x") b
#line 40 "dir\\other.hlsl"
__LINE__
)";
  EXPECT_EQ(PreprocessWith(source).bytes, R"(#line 1 "src/main.hlsl"
a
#pragma pack_matrix(row_major)




1
#line 7 "src/main.hlsl"
#pragma dxc x
#line 7 "src/main.hlsl"
b
#line 40 "dir\\other.hlsl"
40
)");
}

TEST(PreprocessorTest, TracesAnErrorThroughMacrosAndIncludes) {
  const Files files = {{"src/a.h", "#define JOIN(a) + ## a\n#define USE JOIN(x)\n#line 9\nUSE\n"}};
  EXPECT_EQ(FormatDiagnostics(PreprocessWith("#include \"a.h\"", files).diagnostics),
            R"(src/a.h:1:17: error: pasting gives '+x', which is not one token
#define JOIN(a) + ## a
                ^
src/a.h:2:13: note: in the expansion of 'JOIN'
#define USE JOIN(x)
            ^^^^
src/a.h:9:1: note: in the expansion of 'USE'
USE
^^^
src/main.hlsl:1:2: note: in the file included here
#include "a.h"
 ^^^^^^^
)");
}

TEST(PreprocessorTest, ReportsMistakes) {
  ExpectTexts({
      {"#error it's  over ", "#error it's  over"},
      {"#warning careful", "#warning careful [-W#warnings]"},
      {"#define T \"hello\"\n#pragma message(T)", "hello [-W#pragma-messages]"},
      {"#inclde <a>", "'inclde' is not a directive; did you mean 'include'?"},
      {"#define F(...) __VA_OPT__ 1", "'__VA_OPT__' must be followed by '('"},
      {"#define F(...) __VA_OPT__((1)", "'__VA_OPT__' has no ')'"},
      {"#define F(...) __VA_OPT__(__VA_OPT__())", "'__VA_OPT__' cannot hold another"},
      {"#define F(...) __VA_OPT__(## 1)", "'__VA_OPT__' cannot start or end with '##'"},
      {"#define F(...) __VA_OPT__(1 ##)", "'__VA_OPT__' cannot start or end with '##'"},
      {"#include \"none.h\"", "cannot find \"none.h\""},
      {"#include none", "'#include' takes a name in quotes or angle brackets"},
      {"#define 1", "expected a macro's name"},
      {"#define F(a, a)", "expected a new name for a parameter"},
      {"#define F(a b)", "expected ')' to end the macro's parameters"},
      {"#define F(a) #b", "'#' must be followed by one of the macro's parameters"},
      {"#define F a ##", "'##' cannot start or end a macro"},
      {"#define A 1\n#define A  1\n#define A 2",
       "the macro 'A' is defined again, differently [-Wmacro-redefined]"},
      {"#define F(a)\nF(1, 2)", "'F' takes 1 argument, but is given 2"},
      {"#define F(a)\nF(1", "this call of 'F' has no ')'"},
      {"#if 1", "this conditional has no '#endif'"},
      {"#endif", "'#endif' has no '#if'"},
      {"#if 1\n#else\n#elif 1\n#endif", "'#elif' follows '#else'"},
      {"#if 1 2\n#endif", "expected an operator in the condition"},
      {"#if (1\n#endif", "expected ')' in the condition"},
      {"#if\n#endif", "expected a value in the condition"},
      {"#if defined\n#endif", "expected a macro's name after 'defined'"},
      {"#if 1 % 0\n#endif", "division by zero in the condition"},
      {"#if 1.5\n#endif", "a number in a condition must be an integer that fits in 64 bits"},
      {"#if 'ab'\n#endif", "a character literal must be one byte"},
      {"#if __has_include(a)\n#endif", "'__has_include' takes a name in quotes or angle brackets"},
      {"#line x", "'#line' takes a line's number, and may then take a file's name in quotes"},
      {"_Pragma(1)", "'_Pragma' takes one string, in parentheses"},
      {"a /* b", "this comment is never closed"},
      {std::string("\xff\xfe\0\xdc", 4),
       "the file has a UTF-16 byte-order mark, but is not valid UTF-16"},
  });
}

TEST(PreprocessorTest, StopsAtItsLimits) {
  std::string doubling = "#define D(x) x x\n";
  std::string nested = "#define F(x) x\n";
  for (int i = 0; i < 300; ++i) nested += "F(";
  for (int i = 0; i < 40; ++i) doubling += "D(";
  ExpectTexts({
      {"#include \"main.hlsl\"", "includes are nested more than 200 deep"},
      {doubling + "1" + std::string(40, ')'),
       "macros hold more than the limit of 8000000 tokens at once"},
      {nested + std::string(300, ')'), "macros are nested in arguments more than 256 deep"},
      {"#if " + std::string(300, '!') + "1\n#endif", "the condition is nested more than 256 deep"},
  });
}

}  // namespace
}  // namespace umber
