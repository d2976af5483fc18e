// How two texts differ.
#ifndef UMBER_CLI_GOLDEN_DIFF_H_
#define UMBER_CLI_GOLDEN_DIFF_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace umber::cli {

// Each line keeps its line feed, so that a missing last one is a difference.
std::vector<std::string_view> SplitLines(std::string_view text);

struct LinePair {
  size_t before;
  size_t after;
};

// The indices of a longest common subsequence, in order. If thousands of lines differ, it has only
// the common start and end.
std::vector<LinePair> AlignLines(std::span<const std::string_view> before,
                                 std::span<const std::string_view> after);

// The lines that differ, marked `-` and `+`, with a little context under `@@ line N` headings that
// count in `before`. A long result is cut short.
std::string Diff(std::string_view before, std::string_view after);

// Adds a terminal's colours to what Diff gave.
std::string ColorDiff(std::string_view diff);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_DIFF_H_
