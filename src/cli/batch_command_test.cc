#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "cli/includes.h"
#include "test/support/scratch_folder.h"

namespace umber::cli {
namespace {

using testing::HasSubstr;

class BatchTest : public testing::Test, protected test::ScratchFolder {
 protected:
  using ScratchFolder::Run;

  BatchTest() {
    Write("a b.wgsl", "@compute @workgroup_size(1) fn main() {}");
    Write("gain.h", "static const float kGain = GAIN;");
    Write("a.hlsl", "#include \"gain.h\"\nfloat main() : SV_Target { return kGain; }");
  }
};

TEST_F(BatchTest, WritesWhatEachLineWouldAlone) {
  std::string list = "# A comment, and an empty line.\r\n\r\n\"a b.wgsl\" -o a.spv\r\n";
  for (int i = 0; i < 20; ++i) {
    const std::string n = std::to_string(i);
    list += "-spirv -T ps_6_0 a.hlsl -DGAIN=" + n + " -Fo " + n + ".spv -MF " + n + ".d\n";
  }
  Write("list", list);
  const test::ShellResult result = Run("umber batch --jobs 8 list");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.out, "21 translated, 0 failed\n");
  EXPECT_EQ(Read("a.spv"), Run("umber 'a b.wgsl' -f spirv").out);
  EXPECT_EQ(Read("17.spv"), Run("umber -spirv -T ps_6_0 a.hlsl -DGAIN=17 -Fo -").out);
  EXPECT_THAT(Read("17.d"), HasSubstr("gain.h"));
}

TEST_F(BatchTest, ReportsFailuresInTheListsOrder) {
  std::string slow;
  for (int i = 0; i < 5000; ++i) slow += "const c" + std::to_string(i) + " = 1;\n";
  Write("slow.wgsl", slow + "const last = missing;");
  Write("list", "slow.wgsl -f none\n--nonsense\n\n\"a b.wgsl\" -o a.spv\n\"a b.wgsl\"\n-f none\n");
  const test::ShellResult result = Run("umber batch --jobs 5 list");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "1 translated, 4 failed\n");
  EXPECT_THAT(result.err, testing::ContainsRegex(
                              "missing.*list: error: line 1 failed.*nonsense.*line 2 failed.*"
                              "standard output.*line 5 failed.*needs an input.*line 6 failed"));
  EXPECT_NE(Read("a.spv"), "");
}

TEST_F(BatchTest, NoLineReplacesWhatAnotherReads) {
  const std::string source = Read("a.hlsl");
  Write("list",
        "\"a b.wgsl\" -o a.hlsl\n"
        "-spirv -T ps_6_0 a.hlsl -DGAIN=1 -Fo a.spv\n"
        "\"a b.wgsl\" -f hlsl -o gain.h\n");
  const test::ShellResult result = Run("umber batch --jobs 1 list");
  EXPECT_EQ(result.out, "1 translated, 2 failed\n");
  EXPECT_THAT(result.err,
              testing::ContainsRegex("'a.hlsl' is both.*line 1.*'gain.h' is both.*line 3"));
  EXPECT_EQ(Read("a.hlsl"), source);
  EXPECT_EQ(Read("a.spv"), Run("umber -spirv -T ps_6_0 a.hlsl -DGAIN=1 -Fo -").out);
}

TEST_F(BatchTest, RefusesBadUsage) {
  EXPECT_THAT(Run("umber batch").err, HasSubstr("usage"));
  EXPECT_THAT(Run("umber batch --jobs 0 list").err, HasSubstr("from 1"));
  EXPECT_THAT(Run("umber batch list").err, HasSubstr("cannot read 'list'"));
}

TEST_F(BatchTest, ReadsAHeaderOnce) {
  const std::string path = Run("printf %s \"$PWD/gain.h\"").out;
  IncludeCache cache;
  EXPECT_THAT(cache.Load(path).bytes, HasSubstr("kGain"));
  Write("gain.h", "changed");
  EXPECT_THAT(cache.Load(path).bytes, HasSubstr("kGain"));
}

}  // namespace
}  // namespace umber::cli
