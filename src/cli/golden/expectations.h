// What a test's expectation files should hold.
#ifndef UMBER_CLI_GOLDEN_EXPECTATIONS_H_
#define UMBER_CLI_GOLDEN_EXPECTATIONS_H_

#include <string>
#include <vector>

#include "cli/files.h"
#include "cli/golden/find_tests.h"
#include "cli/includes.h"

namespace umber::cli {

// What the tests of one run share.
struct TestContext {
  Judges judges;
  bool update = false;
  IncludeCache includes;
};

struct Expectations {
  std::vector<File> files;
  std::vector<std::string> includes;  // The paths of the files that the shader read.
  // Why it cannot be pinned, such as bad flags or a fault in Umber. Empty when it can.
  std::string problem;
};

// Translates the test's shader to each of its variant's formats, with all validation.
Expectations MakeExpectations(const ShaderTest& test, TestContext& context);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_EXPECTATIONS_H_
