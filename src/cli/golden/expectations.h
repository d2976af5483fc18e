// What a test's expectation files should hold.
#ifndef UMBER_CLI_GOLDEN_EXPECTATIONS_H_
#define UMBER_CLI_GOLDEN_EXPECTATIONS_H_

#include <string>
#include <vector>

#include "cli/files.h"
#include "cli/golden/find_tests.h"
#include "cli/judges.h"

namespace umber::cli {

struct Expectations {
  std::vector<File> files;
  std::vector<std::string> includes;  // The paths of the files that the shader read.
  // Why it cannot be pinned, such as bad flags or a fault in Umber. Empty when it can.
  std::string problem;
};

// Translates the test's shader to each of its variant's formats, with all validation.
Expectations MakeExpectations(const ShaderTest& test, const Judges& judges);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_EXPECTATIONS_H_
