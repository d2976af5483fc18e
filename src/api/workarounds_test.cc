#include "umber/workarounds.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "base/concat.h"
#include "test/support/paths.h"
#include "umber/umber.h"

namespace umber {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(WorkaroundsTest, EachHasItsRowInTheDocsAndAnExpectationFile) {
  std::string table;
  for (const Workaround& each : Workarounds()) {
    table += Concat("| `", each.name, "` | ", each.effect, " | ", each.drivers, " |\n");
    EXPECT_TRUE(std::filesystem::exists(
        test::SourcePath(Concat("test/wgsl/workarounds/", each.name, ".wgsl"))))
        << each.name;
  }
  EXPECT_THAT(test::ReadWholeFile(test::SourcePath("docs/browsers.md")), HasSubstr(table + "\n"));
}

TEST(WorkaroundsTest, AreChosenByVendorDriverAndVersion) {
  constexpr uint32_t kAmd = 0x1002;
  constexpr uint32_t kRadv = 3;
  EXPECT_THAT(WorkaroundsFor({.vendor_id = 0x10de}), ElementsAre("center-only-xy"));
  EXPECT_THAT(WorkaroundsFor({.vendor_id = 0x5143}), Contains("scalar-min-max"));
  EXPECT_THAT(WorkaroundsFor({kAmd, 0, kRadv, 25 << 22 | 2 << 12 | 9}),
              ElementsAre("scalar-length", "float-abs", "float-negation"));
  EXPECT_THAT(WorkaroundsFor({kAmd, 0, kRadv, 25 << 22 | 3 << 12}), IsEmpty());
  EXPECT_THAT(WorkaroundsFor({.vendor_id = kAmd, .driver_id = 1}),
              ElementsAre("nested-subgroup-min-max"));
  EXPECT_THAT(WorkaroundsFor({0x1ae0, 0xc0de}), ElementsAre("no-handle-arguments"));
}

TEST(WorkaroundsTest, AnUnknownNameIsRefused) {
  const Output output =
      Shader::ReadWgsl("@fragment fn main() {}").shader->Generate({.workarounds = {"float-ab"}});
  EXPECT_EQ(output.status, Status::kBadInput);
  EXPECT_THAT(FormatDiagnostics(output.diagnostics), HasSubstr("'float-abs'"));
}

}  // namespace
}  // namespace umber
