#include "cli/diff.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace umber::cli {
namespace {

std::string NumberedLines(int first, int last) {
  std::string text;
  for (int i = first; i <= last; ++i) text += std::to_string(i) + "\n";
  return text;
}

TEST(DiffTest, ShowsEachChangeWithContext) {
  EXPECT_EQ(Diff(NumberedLines(1, 20),
                 NumberedLines(1, 4) + "five\n" + NumberedLines(6, 15) + NumberedLines(17, 20)),
            "@@ line 3\n 3\n 4\n-5\n+five\n 6\n 7\n@@ line 14\n 14\n 15\n-16\n 17\n 18\n");
}

TEST(DiffTest, ShowsAMissingLineFeed) {
  EXPECT_EQ(Diff("a", "a\n"), "@@ line 1\n-a (no line feed)\n+a\n");
}

TEST(DiffTest, FindsAnInsertionDeepInALongText) {
  EXPECT_EQ(
      Diff(NumberedLines(1, 9000), NumberedLines(1, 5000) + "x\n" + NumberedLines(5001, 9000)),
      "@@ line 4999\n 4999\n 5000\n+x\n 5001\n 5002\n...\n");
}

TEST(DiffTest, CutsALongResultShort) {
  const std::string diff = Diff("", NumberedLines(1, 500));
  EXPECT_EQ(std::count(diff.begin(), diff.end(), '\n'), 62);
  EXPECT_TRUE(diff.ends_with("+60\n...\n"));
}

}  // namespace
}  // namespace umber::cli
