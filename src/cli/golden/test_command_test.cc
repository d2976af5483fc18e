// Runs `umber test`, as a user would.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "test/support/scratch_folder.h"

namespace umber::cli {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kShader = "@compute @workgroup_size(1) fn main() {}\n";

class TestCommandTest : public testing::Test {
 protected:
  std::string Run(std::string_view command, int status) {
    const test::ShellResult result = folder_.Run(command);
    EXPECT_EQ(result.status, status) << command << "\n" << result.out << result.err;
    return result.out + result.err;
  }

  test::ScratchFolder folder_;
};

TEST_F(TestCommandTest, FailsUntilExpectationsAreWritten) {
  folder_.Write("s/deep/a.wgsl", kShader);
  EXPECT_THAT(Run("umber test s", 1), AllOf(HasSubstr("s/deep/a.wgsl.expected.spvasm: is missing"),
                                            EndsWith("0 passed, 1 failed\n")));
  EXPECT_THAT(folder_.List(), ElementsAre("s/deep/a.wgsl"));
  EXPECT_THAT(Run("umber test s --update", 0), StartsWith("wrote s/deep/a.wgsl.expected."));
  EXPECT_EQ(Run("umber test s", 0), "1 passed, 0 failed\n");
  EXPECT_EQ(Run("cd s/deep && umber test a.wgsl ./a.wgsl .", 0), "1 passed, 0 failed\n");
}

TEST_F(TestCommandTest, HlslsFlagsMeanWhatTheyDoOnACommandLine) {
  const std::string flags = "-spirv -T ps_6_0 --entry-point shade -Od -Zi";
  folder_.Write("a.hlsl", "// flags: " + flags + "\nvoid shade(float unused : UNUSED) {}\n");
  Run("umber test --update .", 0);
  const std::string pinned = folder_.Read("a.hlsl.expected.spvasm");
  EXPECT_THAT(pinned, AllOf(HasSubstr("%in_var_UNUSED = OpVariable"), HasSubstr("OpLine")));
  EXPECT_EQ(pinned, Run("umber a.hlsl " + flags, 0));
}

TEST_F(TestCommandTest, ShowsWhatChanged) {
  folder_.Write("a.wgsl", kShader);
  Run("umber test --update .", 0);
  folder_.Write("a.wgsl", "@compute @workgroup_size(2) fn main() {}\n");
  EXPECT_THAT(Run("umber test .", 1),
              testing::ContainsRegex("\n-[^\n]*LocalSize 1 1 1\n\\+[^\n]*LocalSize 2 1 1\n"));
}

TEST_F(TestCommandTest, PinsOnlyDiagnosticsWhenNoWriterRuns) {
  folder_.Write("s/bad.wgsl", "const a = b;\n");
  folder_.Write("s/library.wgsl", "fn f() {}\n");
  Run("umber test --update \"$PWD\"", 0);
  EXPECT_THAT(folder_.List(), ElementsAre("s/bad.wgsl", "s/bad.wgsl.expected.txt", "s/library.wgsl",
                                          "s/library.wgsl.expected.txt"));
  EXPECT_THAT(folder_.Read("s/bad.wgsl.expected.txt"), StartsWith("bad.wgsl:1:11: error: "));
  EXPECT_EQ(folder_.Read("s/library.wgsl.expected.txt"), "");
}

TEST_F(TestCommandTest, PinsWarningsAndEveryEntryPointUnderItsFlags) {
  folder_.Write("a.wgsl",
                "// Two kernels.\n"
                "// flags: --overrides size=3  --spirv-version 1.4\r\n"
                "diagnostic(off, no_such_rule);\n"
                "override size: u32;\n"
                "@compute @workgroup_size(size) fn a() {}\n"
                "@compute @workgroup_size(size, 2) fn b() {}\n");
  Run("umber test --update .", 0);
  EXPECT_THAT(folder_.Read("a.wgsl.expected.spvasm"),
              AllOf(StartsWith("a.wgsl:3:"), HasSubstr("warning: "), HasSubstr("Version: 1.4"),
                    HasSubstr("LocalSize 3 1 1"), HasSubstr("LocalSize 3 2 1")));
}

TEST_F(TestCommandTest, FindsAndRemovesOrphans) {
  folder_.Write("a.wgsl", "const a = b;\n");
  Run("umber test --update .", 0);
  folder_.Write("a.wgsl.expected.spvasm", "stale");
  folder_.Write("gone.wgsl.expected.spvasm", "stale");
  EXPECT_THAT(Run("umber test .", 1), AllOf(HasSubstr("a.wgsl.expected.spvasm: is an orphan"),
                                            HasSubstr("gone.wgsl.expected.spvasm: is an orphan")));
  Run("umber test --update .", 0);
  EXPECT_THAT(folder_.List(), ElementsAre("a.wgsl", "a.wgsl.expected.txt"));
}

TEST_F(TestCommandTest, NeverPinsBadFlags) {
  folder_.Write("a.wgsl", "// flags: -o elsewhere.spv\n");
  folder_.Write("a.wgsl.expected.txt", "kept");
  EXPECT_THAT(Run("umber test --update .", 1), HasSubstr("a shader cannot set '-o'"));
  EXPECT_EQ(folder_.Read("a.wgsl.expected.txt"), "kept");
}

TEST_F(TestCommandTest, FlagsCountWhereverTheyStand) {
  const std::string flags = "// flags: --spirv-version 1.5\n";
  const std::string shader(kShader);
  for (const std::string& source :
       {"/* Licence.\n */\n\n" + flags + shader, "// Licence.\n\n  " + flags + shader,
        "enable f16; " + flags + shader, shader + "// flags: one bit for each light\n" + flags}) {
    folder_.Write("a.wgsl", source);
    Run("umber test --update .", 0);
    EXPECT_THAT(folder_.Read("a.wgsl.expected.spvasm"), HasSubstr("Version: 1.5")) << source;
  }
}

TEST_F(TestCommandTest, ANearMissIsAnErrorButProseAndCodeAreNot) {
  for (const std::string line : {"//flags: --debug", "// Flags: --debug", "// flag: --debug",
                                 "// flags --debug", "/// flags: --debug", "/* flags: --debug */",
                                 "// flags : --debug", "/*\n * flags: --debug\n */"}) {
    folder_.Write("a.wgsl", line + "\n" + std::string(kShader));
    EXPECT_THAT(Run("umber test --update .", 1), HasSubstr("exactly '// flags:'")) << line;
  }
  folder_.Write("a.wgsl",
                "// Flags: none.\nfn f(flags: ptr<function, i32>, x: i32) {\n*flags = -x\n;\n"
                "// flags = -x;\n}\n// Flag-based culling.\n");
  Run("umber test --update .", 0);
}

TEST_F(TestCommandTest, NeverPinsAUsageError) {
  const std::string hlsl = "\nvoid main() {}\n";
  const std::string wgsl = "\n" + std::string(kShader);
  const std::vector<std::string> cases[] = {
      {"a.hlsl", hlsl, "needs a profile"},
      {"a.hlsl", "// flags: -T zz_6_0" + hlsl, "zz_6_0"},
      {"a.hlsl", "// flags: -T ps_6_0 -E absent" + hlsl, "absent"},
      {"a.hlsl", "// flags: -T ps_6_0\n#include \"absent.h\"" + hlsl, "cannot find"},
      {"a.wgsl", "// flags: --entry-point absent" + wgsl, "absent"},
      {"a.wgsl", "// flags: --overrides absent=1" + wgsl, "absent"},
      {"a.wgsl", "// flags: -T ps_6_0" + wgsl, "do not apply to WGSL"}};
  for (const std::vector<std::string>& each : cases) {
    folder_.Write(each[0], each[1]);
    EXPECT_THAT(Run("umber test --update " + each[0], 1), HasSubstr(each[2]));
    EXPECT_THAT(folder_.List(), Not(testing::Contains(HasSubstr("expected"))));
  }
}

TEST_F(TestCommandTest, SettingsGiveFlagsIncludesFormatsAndVariants) {
  folder_.Write("umber-test.json",
                "\xEF\xBB\xBF"
                R"({  // For all.
    "flags": "-spirv -D X=1 -D Y=1 -D Z=1", "include": ["common"], "exclude": ["common/"],
    "hlsl_extensions": [".fx"], "formats": ["spvasm", "reflection"]})");
  folder_.Write("common/size.hlsl", "#define SIZE [numthreads(X, Y, Z)]\n");
  folder_.Write("s/umber-test.json", R"({"shaders": {"*.fx": ["-T", "cs_6_0", "-D", "X=2"],
    "a.fx": {"variants": {"low": "", "high": {"flags": "-D Z=4", "formats": ["spvasm"]}}}}})");
  folder_.Write("s/a.fx", "// flags: -D Y=3 -D Z=3\n#include <size.hlsl>\nSIZE void main() {}\n");
  EXPECT_EQ(Run("umber test --list .", 0), "s/a.fx:low\ns/a.fx:high\n");
  Run("umber test --update .", 0);
  EXPECT_THAT(folder_.List(),
              ElementsAre("common/size.hlsl", "s/a.fx", "s/a.fx.expected.high.spvasm",
                          "s/a.fx.expected.low.json", "s/a.fx.expected.low.spvasm",
                          "s/umber-test.json", "umber-test.json"));
  EXPECT_THAT(folder_.Read("s/a.fx.expected.low.spvasm"), HasSubstr("LocalSize 2 3 3"));
  EXPECT_THAT(folder_.Read("s/a.fx.expected.high.spvasm"), HasSubstr("LocalSize 2 3 4"));
  EXPECT_EQ(
      folder_.Read("s/a.fx.expected.low.json"),
      Run("umber s/a.fx -spirv -T cs_6_0 -I common -DX=2 -DY=3 -DZ=3 -f none --reflect -", 0));
  EXPECT_EQ(Run("cd s && umber test a.fx ../s \"$PWD\"", 0), "2 passed, 0 failed\n");
}

TEST_F(TestCommandTest, BadSettingsStopTheRun) {
  folder_.Write("a.wgsl", kShader);
  const std::pair<const char*, const char*> cases[] = {
      {"{\n,}", "line 2"},
      {"[]", "must hold an object"},
      {R"({"flag": ""})", "no setting 'flag'"},
      {R"({"flags": "", "flags": ""})", "'flags' is given twice"},
      {R"({"flags": 1})", "list of strings"},
      {R"({"flags": "-I x"})", "under 'include'"},
      {R"({"formats": ["spv"]})", "'spv' is not one of"},
      {R"({"formats": []})", "is empty"},
      {R"({"include": ["absent"]})", "no include folder 'absent'"},
      {R"({"shaders": {"b.wgsl": ""}})", "'b.wgsl' matches no shader"},
      {R"({"variants": {"../x": ""}})", "only letters"},
      {R"({"variants": {"x": "", "X": ""}})", "letter case"},
      {R"({"variants": {"x": "--absent"}})", "in 'x': unknown option"}};
  for (const auto& [text, problem] : cases) {
    folder_.Write("umber-test.json", text);
    EXPECT_THAT(Run("umber test --update .", 1),
                AllOf(StartsWith("umber-test.json: error: "), HasSubstr(problem)));
  }
  EXPECT_THAT(Run("mv umber-test.json .umber_test.json && umber test --update a.wgsl", 1),
              HasSubstr("must be named 'umber-test.json'"));
  EXPECT_THAT(folder_.List(), ElementsAre(".umber_test.json", "a.wgsl"));
}

TEST_F(TestCommandTest, ATreeMayForbidErrors) {
  folder_.Write("a.wgsl", "const a = b;\n");
  EXPECT_THAT(Run("umber test --update .", 0), StartsWith("An error is the first expectation of"));
  folder_.Write("umber-test.json", R"({"allow_errors": false})");
  EXPECT_THAT(Run("umber test --update .", 1), HasSubstr("cannot be pinned\na.wgsl:1:11: error"));
}

TEST_F(TestCommandTest, AFilterLeavesOtherVariantsFilesAlone) {
  folder_.Write("a.wgsl", kShader);
  folder_.Write("umber-test.json",
                R"({"formats": ["reflection"], "variants": {"x": "", "y": ""}})");
  folder_.Write("a.wgsl.expected.y.json", "kept");
  folder_.Write("a.wgsl.expected.gone.json", "orphan");
  EXPECT_EQ(Run("umber test --update . --filter 'a*:x'", 0),
            "wrote a.wgsl.expected.x.json\n1 passed, 0 failed\n");
  EXPECT_EQ(folder_.Read("a.wgsl.expected.y.json"), "kept");
  EXPECT_THAT(Run("umber test . --filter :x --filter :z", 1), HasSubstr("no test matches ':z'"));
  EXPECT_THAT(Run("umber test --update .", 0), HasSubstr("removed a.wgsl.expected.gone.json"));
}

TEST_F(TestCommandTest, WritesJunitInWhichTextStaysText) {
  folder_.Write("good.wgsl", kShader);
  Run("umber test --update .", 0);
  folder_.Write("<\"&\x01\xff.wgsl", kShader);
  Run("umber test . --junit out.xml", 1);
  EXPECT_THAT(folder_.Read("out.xml"),
              AllOf(HasSubstr("tests=\"2\" failures=\"1\""),
                    HasSubstr("name=\"&lt;&quot;&amp;?\xEF\xBF\xBD.wgsl\""),
                    testing::ContainsRegex("name=\"good.wgsl\" time=\"[0-9.]+\"></testcase>")));
  EXPECT_THAT(Run("umber test --junit good.wgsl .", 1), HasSubstr("ends in .xml"));
}

TEST_F(TestCommandTest, SummarizesAChangeToASharedHeader) {
  folder_.Write("umber-test.json", R"({"flags": "-spirv -T ps_6_0"})");
  folder_.Write("h.hlsli", "Buffer<float> b : register(t0);\n#define F(x) x\n#define G(x) -x\n");
  for (const auto& [name, value] : {std::pair("bound", "b[0]"), {"f", "F(x)"}, {"g", "G(x)"}}) {
    folder_.Write(name + std::string(".hlsl"),
                  "#include \"h.hlsli\"\nfloat main(float x : X) : SV_Target { return " +
                      std::string(value) + "; }\n");
  }
  folder_.Write("other.hlsl", "void main() {}\n");
  Run("umber test --update .", 0);
  folder_.Write("h.hlsli",
                "Buffer<float> b : register(t1);\n#define F(x) sin(x)\n#define G(x) x.xx\n");
  EXPECT_THAT(
      Run("umber test .", 1),
      AllOf(StartsWith("The output of 3 tests changed.\nEach of them includes:\n  h.hlsli\n"
                       "The interface changed in 1 test:\n  bound.hlsl: + OpDecorate %b Binding 1\n"
                       "The diagnostics changed in 1 test:\n  g.hlsl: + warning: "),
            HasSubstr("rose in 1 test:\n  f.hlsl: 3 -> 4\n"),
            HasSubstr("fell in 1 test:\n  g.hlsl: 4 -> 3\n")));
}

TEST_F(TestCommandTest, AnAddedStatementRenumbersNothing) {
  const std::string head =
      "@group(0) @binding(0) var<storage, read_write> a: array<atomic<u32>, 4>;\n"
      "@compute @workgroup_size(1) fn main() {\n";
  const std::string tail = "atomicStore(&a[1], atomicAdd(&a[0], 1) * atomicOr(&a[1], 1));\n}\n";
  folder_.Write("a.wgsl", head + tail);
  Run("umber test --update .", 0);
  folder_.Write("a.wgsl", head + "atomicMax(&a[0], 1);\n" + tail);
  EXPECT_THAT(Run("umber test .", 1), AllOf(HasSubstr("OpAtomicUMax"), Not(HasSubstr("\n-"))));
  Run("umber test --update .", 0);
  EXPECT_EQ(Run("umber test .", 0), "1 passed, 0 failed\n");
}

TEST_F(TestCommandTest, ShadersShareNoHeaderByItsName) {
  for (const std::string gain : {"3", "5"}) {
    folder_.Write(gain + "/gain.h", "float Gain() { return " + gain + "; }");
    folder_.Write(gain + "/a.hlsl",
                  "// flags: -T ps_6_0\n#include \"gain.h\"\n"
                  "float main() : SV_Target { return Gain(); }");
  }
  Run("umber test --update 3 5", 0);
  EXPECT_THAT(folder_.Read("3/a.hlsl.expected.spvasm"), HasSubstr("%float_3"));
  EXPECT_THAT(folder_.Read("5/a.hlsl.expected.spvasm"), HasSubstr("%float_5"));
}

TEST_F(TestCommandTest, EachModeHasHelpAndRefusesWhatItDoesNotKnow) {
  for (const std::string mode : {"test", "strip", "batch"}) {
    EXPECT_THAT(Run("umber " + mode + " -h", 0), HasSubstr("Usage: umber"));
    EXPECT_THAT(Run("umber " + mode + " a --fast", 1), HasSubstr("unknown option '--fast'"));
  }
}

TEST_F(TestCommandTest, RefusesToTestNothing) {
  EXPECT_THAT(Run("umber test", 1), HasSubstr("needs a folder"));
  EXPECT_THAT(Run("umber test .", 1), HasSubstr("no .wgsl or .hlsl file"));
  EXPECT_THAT(Run("umber test absent", 1), HasSubstr("cannot read 'absent'"));
}

}  // namespace
}  // namespace umber::cli
