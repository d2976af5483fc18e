#include "cli/arguments.h"

#include <gtest/gtest.h>

#include <vector>

#include "base/split.h"
#include "test/support/paths.h"

namespace umber::cli {
namespace {

Arguments Parse(const std::vector<const char*>& words) {
  Arguments arguments;
  EXPECT_EQ(ParseArguments(words, Origin::kCommandLine, arguments), "");
  return arguments;
}

std::string Problem(const std::vector<const char*>& words, Origin origin = Origin::kCommandLine) {
  Arguments arguments;
  return ParseArguments(words, origin, arguments);
}

TEST(ArgumentsTest, TakesValuesInEitherForm) {
  const Arguments arguments = Parse({"-o", "a=b.spv", "--format=ir", "-ep", "f", "--", "-in.wgsl"});
  EXPECT_EQ(arguments.output, "a=b.spv");
  EXPECT_EQ(arguments.format->name, "ir");
  EXPECT_EQ(arguments.generate.entry_point, "f");
  EXPECT_EQ(arguments.input, "-in.wgsl");
}

TEST(ArgumentsTest, SetsGenerateOptions) {
  const GenerateOptions options =
      Parse({"--spirv-version", "1.5", "--disable-robustness", "--disable-workgroup-init",
             "--rename-all", "--demote-to-helper", "always"})
          .generate;
  EXPECT_EQ(options.spirv.version, SpirvVersion::k1_5);
  EXPECT_FALSE(options.robustness);
  EXPECT_FALSE(options.zero_workgroup_memory);
  EXPECT_TRUE(options.rename_all);
  EXPECT_EQ(options.demote_to_helper, DemoteToHelper::kAlways);
  EXPECT_EQ(Parse({"--demote-to-helper=never"}).generate.demote_to_helper, DemoteToHelper::kNever);
  EXPECT_EQ(Parse({"--disable-demote-to-helper"}).generate.demote_to_helper,
            DemoteToHelper::kNever);
}

TEST(ArgumentsTest, CollectsOverrides) {
  const auto overrides =
      Parse({"--overrides", "a=-1.5e+2,7=true", "--overrides", "b=4294967295"}).generate.overrides;
  ASSERT_EQ(overrides.size(), 3u);
  EXPECT_EQ(overrides[0].key, "a");
  EXPECT_EQ(overrides[0].value, -150);
  EXPECT_EQ(overrides[1].key, "7");
  EXPECT_EQ(overrides[1].value, 1);
  EXPECT_EQ(overrides[2].value, 4294967295.0);
}

TEST(ArgumentsTest, RefusesMalformedOverrides) {
  for (const char* list : {"a", "a=", "=1", "a=1x", "a=nan", "a=inf", "a=1e999", "a=1,,b=2"}) {
    EXPECT_TRUE(Problem({"--overrides", list}).starts_with("invalid value")) << list;
  }
}

TEST(ArgumentsTest, TheManualHasARowForEachOptionInTheHelp) {
  const std::string manual = test::ReadWholeFile(test::SourcePath("docs/command.md"));
  const std::string help = HelpText();
  int count = 0;
  for (std::string_view lines = help; !lines.empty();) {
    std::string_view line = TakeUntil(lines, '\n');
    if (!line.starts_with("  -")) continue;
    line.remove_prefix(2);
    const std::string_view name = TakeUntil(line, ' ');
    const std::string row = "\n| `" + std::string(name.substr(0, name.find(',')));
    EXPECT_NE(manual.find(row), std::string::npos) << name;
    ++count;
  }
  EXPECT_GT(count, 90);
}

TEST(ArgumentsTest, SaysWhatIsWrong) {
  EXPECT_EQ(Problem({"--fast"}), "unknown option '--fast'");
  EXPECT_EQ(Problem({"-o"}), "'-o' needs a value: FILE");
  EXPECT_EQ(Problem({"--validate=no"}), "'--validate' takes no value");
  EXPECT_EQ(Problem({"-f", "dxil"}), "invalid value 'dxil' for '--format FORMAT'");
  EXPECT_EQ(Problem({"--spirv-version", "2"}),
            "invalid value '2' for '--spirv-version 1.3|1.4|1.5|1.6'");
  EXPECT_EQ(Problem({"a", "b"}), "more than one input: 'a' and 'b'");
  EXPECT_EQ(Problem({"-o", "x"}, Origin::kShader), "a shader cannot set '-o'");
  EXPECT_EQ(Problem({"x"}, Origin::kShader), "unexpected 'x'");
}

}  // namespace
}  // namespace umber::cli
