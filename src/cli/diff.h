// Showing how two texts differ.
#ifndef UMBER_CLI_DIFF_H_
#define UMBER_CLI_DIFF_H_

#include <string>
#include <string_view>

namespace umber::cli {

// The lines that differ, marked `-` and `+`, with a little context under `@@ line N` headings that
// count in `before`. A long result is cut short.
std::string Diff(std::string_view before, std::string_view after);

}  // namespace umber::cli

#endif  // UMBER_CLI_DIFF_H_
