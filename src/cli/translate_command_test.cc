// Runs the built command, as a user would.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "spirv/tools/spirv_tools.h"
#include "test/support/scratch_folder.h"

namespace umber::cli {
namespace {

using test::ShellResult;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class CommandTest : public testing::Test, protected test::ScratchFolder {
 protected:
  CommandTest() {
    Write("one.wgsl", "@compute @workgroup_size(1) fn main() {}\n");
    Write("two.wgsl",
          "override size: u32;\n"
          "@compute @workgroup_size(1) fn a() {}\n"
          "@compute @workgroup_size(size) fn b() {}\n");
    Write("bad.wgsl", "fn f() {\n  let x = missing;\n}\n");
  }

  // The standard output of a command that must succeed silently.
  std::string Succeed(std::string_view command) {
    const ShellResult result = Run(command);
    EXPECT_EQ(result.status, 0) << command;
    EXPECT_EQ(result.err, "") << command;
    return result.out;
  }

  // The standard error of a command that must refuse its input.
  std::string Refuse(std::string_view command) {
    const ShellResult result = Run(command);
    EXPECT_EQ(result.status, 1) << command;
    EXPECT_EQ(result.out, "") << command;
    return result.err;
  }

  using ScratchFolder::Run;
};

TEST_F(CommandTest, PrintsHelpAndVersion) {
  EXPECT_THAT(Succeed("umber --help"), AllOf(HasSubstr("--entry-point"), HasSubstr("spvasm")));
  EXPECT_THAT(Succeed("umber --version"),
              testing::MatchesRegex("umber [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(CommandTest, ReflectsEachEntryPointOfOneOutputOrOfSeveral) {
  Succeed("umber two.wgsl --overrides size=7 -o each.wgsl --reflect each.json");
  Succeed("umber two.wgsl --overrides size=7 -o all.wgsl --reflect all.json --all-entry-points");
  EXPECT_THAT(Read("each.a.json"), HasSubstr(R"("name": "a")"));
  EXPECT_THAT(Read("each.b.json"), HasSubstr(R"("name": "size")"));
  EXPECT_EQ(Read("all.a.json"), Read("each.a.json"));
  EXPECT_EQ(Read("all.b.json"), Read("each.b.json"));
}

TEST_F(CommandTest, ChoosesTheFormatFromTheExtension) {
  Succeed("umber one.wgsl -o a.spv --validate && umber one.wgsl -o a.spvasm");
  EXPECT_EQ(spirv::tools::ValidateSpirv(Read("a.spv")), "");
  EXPECT_THAT(Read("a.spvasm"), HasSubstr("OpEntryPoint GLCompute"));
  EXPECT_THAT(Refuse("umber one.wgsl -o a.bin"), HasSubstr("add --format"));
  Succeed("umber one.wgsl -o a.bin -f spirv");
  EXPECT_EQ(Read("a.bin"), Read("a.spv"));
}

TEST_F(CommandTest, TheValidatorRefusesABrokenModule) {
  const std::string module = Succeed("umber one.wgsl -f spirv");
  EXPECT_THAT(spirv::tools::ValidateSpirv(module.substr(0, module.size() - 4)),
              StartsWith("invalid SPIR-V: "));
}

TEST_F(CommandTest, WritesEachSpirvVersion) {
  for (const std::string version : {"1.3", "1.4", "1.5", "1.6"}) {
    EXPECT_THAT(Succeed("umber one.wgsl --validate --spirv-version " + version),
                HasSubstr("; Version: " + version));
  }
}

TEST_F(CommandTest, UsesTheStandardStreams) {
  const std::string assembly = Succeed("umber one.wgsl");
  EXPECT_THAT(assembly, StartsWith("; SPIR-V\n"));
  EXPECT_EQ(Succeed("umber - -o - <one.wgsl"), assembly);
  EXPECT_EQ(Succeed("(yes '// padding' | head -n 9000; cat one.wgsl) 2>/dev/null | umber"),
            assembly);
  EXPECT_EQ(Succeed("echo first; umber one.wgsl -o /dev/stdout"), "first\n" + assembly);
  EXPECT_THAT(Refuse("umber <bad.wgsl"), StartsWith("<stdin>:2:11: error: "));
}

TEST_F(CommandTest, WritesThroughPipesAndLinks) {
  const std::string module = Succeed("umber one.wgsl -f spirv");
  Succeed("mkfifo pipe; timeout 20 cat pipe >piped & umber one.wgsl -f spirv -o pipe; wait");
  EXPECT_EQ(Read("piped"), module);
  Succeed("touch real; chmod 600 real; ln -s real link.spv; umber one.wgsl -o link.spv");
  EXPECT_EQ(Read("real"), module);
  EXPECT_EQ(Succeed("test -p pipe && test -L link.spv && stat -c %a real"), "600\n");
}

TEST_F(CommandTest, NamesAnOutputForEachEntryPoint) {
  Succeed("mkdir x.y && umber two.wgsl --overrides size=8 -o x.y/o.spvasm");
  Succeed("umber two.wgsl --overrides size=8 -f spirv -o x.y/bare");
  Succeed("umber two.wgsl -ep a -o x.y/only.spv");
  EXPECT_THAT(List(), ElementsAre("bad.wgsl", "one.wgsl", "two.wgsl", "x.y/bare.a", "x.y/bare.b",
                                  "x.y/o.a.spvasm", "x.y/o.b.spvasm", "x.y/only.spv"));
  EXPECT_THAT(Read("x.y/o.b.spvasm"), HasSubstr("LocalSize 8 1 1"));
}

TEST_F(CommandTest, EntryPointsShareAStreamOnlyAsText) {
  EXPECT_THAT(Succeed("umber two.wgsl --overrides size=8"),
              AllOf(StartsWith("; Entry point: a\n"), HasSubstr("\n; Entry point: b\n")));
  EXPECT_THAT(Refuse("umber two.wgsl --overrides size=8 -f spirv"), HasSubstr("--entry-point"));
  EXPECT_EQ(Succeed("umber two.wgsl --overrides size=8 -f spirv -o /dev/null"), "");
}

TEST_F(CommandTest, AFailureLeavesOutputsAsTheyWere) {
  Write("o.spv", "old");
  Write("o.a.spv", "old");
  Refuse("umber bad.wgsl -o o.spv");
  Refuse("umber two.wgsl -o o.spv");
  EXPECT_THAT(Refuse("mkdir o.b.spv; umber two.wgsl --overrides size=8 -o o.spv"),
              HasSubstr("cannot write 'o.b.spv'"));
  EXPECT_EQ(Run("ulimit -f 0; umber one.wgsl -o o.spv").status, 1);
  EXPECT_EQ(Read("o.spv"), "old");
  EXPECT_EQ(Read("o.a.spv"), "old");
  EXPECT_THAT(List(), ElementsAre("bad.wgsl", "o.a.spv", "o.spv", "one.wgsl", "two.wgsl"));
}

TEST_F(CommandTest, ReportsFileAndUsageErrors) {
  EXPECT_EQ(Refuse("umber no.wgsl"),
            "umber: error: cannot read 'no.wgsl': No such file or directory\n");
  EXPECT_THAT(Refuse("umber ."), HasSubstr("Is a directory"));
  EXPECT_THAT(Refuse("umber one.wgsl -o no/a.spv"), HasSubstr("cannot write 'no/a.spv'"));
  EXPECT_THAT(Refuse("umber one.wgsl >&-"), HasSubstr("cannot write"));
  EXPECT_THAT(Refuse("umber one.wgsl -f spirv -o ./one.wgsl"), HasSubstr("both the input"));
  EXPECT_EQ(Refuse("umber --fast"), "umber: error: unknown option '--fast'; see 'umber --help'\n");
}

TEST_F(CommandTest, FormatNoneChecksAPipelineOnlyOnRequest) {
  EXPECT_EQ(Succeed("umber two.wgsl -f none"), "");
  EXPECT_THAT(Refuse("umber /dev/null -f none --overrides a=1"), HasSubstr("no entry point"));
  EXPECT_EQ(Succeed("umber two.wgsl -f none -ep a"), "");
  EXPECT_THAT(Refuse("umber two.wgsl -f none -ep b"), HasSubstr("'size'"));
  EXPECT_THAT(Refuse("umber two.wgsl -f none -ep c"), HasSubstr("'c'"));
  EXPECT_THAT(Refuse("umber two.wgsl -f none --overrides size=0"), HasSubstr("error: "));
}

TEST_F(CommandTest, AModuleWithNoEntryPointCanBeCheckedAndPrinted) {
  Write("library.wgsl", "fn helper() {}\n");
  EXPECT_EQ(Succeed("umber library.wgsl -f none"), "");
  EXPECT_THAT(Succeed("umber library.wgsl -f ir"), HasSubstr("helper"));
  EXPECT_THAT(Refuse("umber library.wgsl -o a.spv"), HasSubstr("no entry point"));
}

TEST_F(CommandTest, LineEndingsDoNotChangeDiagnostics) {
  const std::string clean = Refuse("umber bad.wgsl");
  EXPECT_THAT(clean, HasSubstr("\n  let x = missing;\n          ^^^^^^^\n"));
  Write("bad.wgsl", "fn f() {\r\n  let x = missing;\r\n}\r\n");
  EXPECT_EQ(Refuse("umber bad.wgsl"), clean);
}

TEST_F(CommandTest, NamesAByteOrderMark) {
  Write("marked.wgsl", "\uFEFFfn f() {}\n");
  EXPECT_THAT(Refuse("umber marked.wgsl"), testing::ContainsRegex("byte.order mark"));
}

TEST_F(CommandTest, PrintsDiagnosticsAsJson) {
  EXPECT_THAT(
      Refuse("umber bad.wgsl --diagnostics-format json"),
      AllOf(StartsWith(R"([{"severity":"error","message":")"),
            HasSubstr(R"("file":"bad.wgsl","line":2,"column":11,"offset":19,"length":7,)")));
  EXPECT_THAT(Refuse("umber '\"\xff' --diagnostics-format json"), HasSubstr(R"('\"\ufffd')"));
  EXPECT_EQ(Run("umber one.wgsl --diagnostics-format json").err, "[]\n");
}

TEST_F(CommandTest, DebuggingAidsGoToStandardError) {
  const ShellResult dumped = Run("umber one.wgsl --dump-ir");
  EXPECT_EQ(dumped.out, Succeed("umber one.wgsl"));
  EXPECT_THAT(dumped.err, AllOf(StartsWith("// ==== After "), HasSubstr("main")));
  EXPECT_EQ(Run("umber one.wgsl --dump-ir --split-sweeps").out, dumped.out);
  EXPECT_THAT(Run("umber one.wgsl --time-passes").err,
              AllOf(HasSubstr(" us "), Not(HasSubstr("="))));
}

TEST_F(CommandTest, TheExampleRuns) {
  EXPECT_THAT(Succeed("example_translate"),
              testing::MatchesRegex("(scale [0-9.]+: [1-9][0-9]+ bytes of SPIR-V\n){2}"));
}

TEST_F(CommandTest, TheBenchmarkCoversShadersAndStages) {
  const ShellResult result = Run("umber_benchmark --benchmark_min_time=0.001 .");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, AllOf(HasSubstr("shader/one.wgsl/spirv-total"), HasSubstr("stage/")));
  EXPECT_THAT(result.err, HasSubstr("skipping bad.wgsl"));
}

}  // namespace
}  // namespace umber::cli
