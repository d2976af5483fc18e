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

TEST_F(TestCommandTest, RefusesToTestNothing) {
  EXPECT_THAT(Run("umber test", 1), HasSubstr("needs a folder"));
  EXPECT_THAT(Run("umber test .", 1), HasSubstr("no .wgsl or .hlsl file"));
  EXPECT_THAT(Run("umber test absent", 1), HasSubstr("cannot read 'absent'"));
}

}  // namespace
}  // namespace umber::cli
