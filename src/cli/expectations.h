// What a shader's expectation files should hold.
#ifndef UMBER_CLI_EXPECTATIONS_H_
#define UMBER_CLI_EXPECTATIONS_H_

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"
#include "cli/files.h"

namespace umber::cli {

// What stands between a shader's path and a back end's suffix.
inline constexpr std::string_view kExpectationInfix = ".expected.";

struct Expectations {
  std::vector<File> files;
  // Why the shader cannot be pinned: bad flags, or a fault in Umber. Empty when it can.
  std::string problem;
};

// Applies each `// flags: ...` line among the comments that open `source`. Returns what is wrong
// with them, or an empty string.
std::string ParseShaderFlags(std::string_view source, Arguments& arguments);

// Translates `source`, which was read from `path`, with every back end and all validation.
Expectations MakeExpectations(const std::string& path, std::string source);

}  // namespace umber::cli

#endif  // UMBER_CLI_EXPECTATIONS_H_
