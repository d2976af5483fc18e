// What a reviewer wants to know about a change to expectation files.
#ifndef UMBER_CLI_GOLDEN_TRAITS_H_
#define UMBER_CLI_GOLDEN_TRAITS_H_

#include <set>
#include <string>
#include <string_view>

namespace umber::cli {

// What a test's files say, before or after a change.
struct Traits {
  std::multiset<std::string> interface;  // Lines that give bindings, layouts and locations.
  std::set<std::string> diagnostics;     // Without their places.
  size_t instructions = 0;               // In the functions of its SPIR-V.

  void AddDiagnostics(std::string_view text);
  // `path` tells the format by its extension.
  void AddCode(std::string_view path, std::string_view text);
};

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_TRAITS_H_
