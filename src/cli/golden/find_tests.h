// Finds the tests under the paths that `umber test` is given.
#ifndef UMBER_CLI_GOLDEN_FIND_TESTS_H_
#define UMBER_CLI_GOLDEN_FIND_TESTS_H_

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cli/golden/settings_tree.h"

namespace umber::cli {

// One variant of one shader.
struct ShaderTest {
  std::string shader;
  std::optional<Variant> variant;      // Absent if the test only holds files that nothing produces.
  std::set<std::string> pinned_paths;  // Its expectation files that exist now.

  // `SHADER` or `SHADER:VARIANT`.
  std::string name() const;
  // The path of its expectation files, up to a format's suffix.
  std::string path_prefix() const;
};

// The tests come in the order of their shaders' paths. Returns the error, if there is one.
std::optional<Diagnostic> FindTests(const std::vector<std::string>& paths,
                                    std::vector<ShaderTest>& tests);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_FIND_TESTS_H_
