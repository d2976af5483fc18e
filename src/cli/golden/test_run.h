// Compares one test's output with its expectation files, or rewrites them.
#ifndef UMBER_CLI_GOLDEN_TEST_RUN_H_
#define UMBER_CLI_GOLDEN_TEST_RUN_H_

#include <string>
#include <vector>

#include "cli/golden/expectations.h"
#include "cli/golden/traits.h"

namespace umber::cli {

// Something that was wrong with a file, or was done to it.
struct Finding {
  std::string headline;
  std::string diff = {};
  std::string diagnostics = {};
};

struct TestResult {
  std::string name;
  bool failed = false;
  bool is_new = false;   // It had no expectation files.
  bool changed = false;  // Its files are not, or were not, what it produces.
  std::vector<Finding> findings;
  Traits before;
  Traits after;
  std::vector<std::string> includes;
  double seconds = 0;
};

TestResult RunTest(const ShaderTest& test, TestContext& context);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_TEST_RUN_H_
