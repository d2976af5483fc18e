#include "cli/golden/diff.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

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
      "@@ line 4999\n 4999\n 5000\n+x\n 5001\n 5002\n");
}

TEST(DiffTest, AlignsALongestCommonSubsequence) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::vector<std::string_view> a(random() % 12);
    std::vector<std::string_view> b(random() % 12);
    for (auto* lines : {&a, &b}) {
      for (std::string_view& line : *lines) line = std::string_view("xyz").substr(random() % 3, 1);
    }
    std::vector longest(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t i = 0; i < a.size(); ++i) {
      for (size_t j = 0; j < b.size(); ++j) {
        longest[i + 1][j + 1] =
            std::max({longest[i][j] + (a[i] == b[j]), longest[i][j + 1], longest[i + 1][j]});
      }
    }
    const std::vector<LinePair> pairs = AlignLines(a, b);
    ASSERT_EQ(pairs.size(), longest.back().back());
    for (size_t i = 0; i < pairs.size(); ++i) {
      ASSERT_EQ(a.at(pairs[i].before), b.at(pairs[i].after));
      ASSERT_TRUE(i == 0 ||
                  (pairs[i - 1].before < pairs[i].before && pairs[i - 1].after < pairs[i].after));
    }
  }
}

TEST(DiffTest, ColorsAllButTheContext) {
  EXPECT_EQ(ColorDiff("@@ line 1\n a\n-b\n+c\n"),
            "\x1b[36m@@ line 1\x1b[0m\n a\n\x1b[31m-b\x1b[0m\n\x1b[32m+c\x1b[0m\n");
}

TEST(DiffTest, CutsALongResultShort) {
  const std::string diff = Diff("", NumberedLines(1, 500));
  EXPECT_EQ(std::count(diff.begin(), diff.end(), '\n'), 62);
  EXPECT_TRUE(diff.ends_with("+60\n...\n"));
}

}  // namespace
}  // namespace umber::cli
