// `umber test [OPTION]... PATH...`
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "base/concat.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/golden/reports.h"
#include "cli/output_files.h"
#include "cli/parallel.h"

namespace umber::cli {
namespace {

struct TestArguments : options::ParsedWords, TestContext {
  std::vector<std::string> filters;
  std::string junit;
  bool list = false;

  // Returns what is wrong, or an empty string.
  std::string Check() const {
    if (list && (update || !junit.empty())) return "'--list' takes no '--update' or '--junit'";
    // Were its value forgotten, the option would take a shader for its own.
    if (!junit.empty() && !junit.ends_with(".xml"))
      return "'--junit' needs a name that ends in .xml";
    return input.empty() ? "'umber test' needs a folder or a shader" : judges.Check();
  }
};

constexpr options::Option<TestArguments> kTestOptions[] = {
    {{"--update"}, options::SetNumber<&TestArguments::update>},
    {{"--list"}, options::SetNumber<&TestArguments::list>},
    {{"--filter", "PATTERN"}, options::AddText<&TestArguments::filters>},
    {{"--junit", "FILE.xml"}, options::SetText<&TestArguments::junit>},
};

// Returns the error, if there is one.
std::optional<Diagnostic> KeepMatches(const std::vector<std::string>& filters,
                                      std::vector<ShaderTest>& tests) {
  const auto matches = [](const std::string& filter, const ShaderTest& test) {
    return fnmatch(Concat("*", filter, "*").c_str(), test.name().c_str(), 0) == 0;
  };
  for (const std::string& filter : filters) {
    if (std::ranges::none_of(tests, [&](const auto& test) { return matches(filter, test); })) {
      return CommandError(Concat("no test matches '", filter, "'; --list shows their names"));
    }
  }
  std::erase_if(tests, [&](const ShaderTest& test) {
    return !filters.empty() &&
           std::ranges::none_of(filters, [&](const auto& filter) { return matches(filter, test); });
  });
  return std::nullopt;
}

int RunAndReport(std::vector<ShaderTest>& tests, TestArguments& arguments) {
  std::vector<TestResult> results(tests.size());
  ProgressBar progress(tests.size());
  ForEachInParallel(tests, CountCores(), [&](const ShaderTest& test) {
    results[&test - tests.data()] = RunTest(test, arguments);
    progress.Step();
  });

  const size_t failed = std::ranges::count_if(results, &TestResult::failed);
  std::string text =
      SummarizeChanges(results) + ListFindings(results, ShowsColor() && isatty(STDOUT_FILENO));
  if (!arguments.update && std::ranges::any_of(results, &TestResult::changed)) {
    text += "If the changes are intended, run again with --update.\n";
  }
  text += Concat(results.size() - failed, " passed, ", failed, " failed\n");
  std::fwrite(text.data(), 1, text.size(), stdout);
  const Status status = failed == 0 ? Status::kOk : Status::kBadInput;
  if (arguments.junit.empty()) return ExitStatus(status);
  return ExitAfterWriting(arguments.junit, ToJunitXml(results), status);
}

}  // namespace

int RunTestCommand(std::span<const char* const> words) {
  TestArguments arguments;
  std::vector<std::string>& paths = arguments.earlier_inputs.emplace();
  const auto search = [&](options::Match& match) {
    match.Search(kTestOptions, arguments);
    match.Search(JudgeOptions(), arguments.judges);
  };
  if (const std::optional<int> status = ParseModeArguments(words, arguments, search))
    return *status;
  if (std::string problem = arguments.Check(); !problem.empty()) {
    return ExitWith(CommandError(std::move(problem)));
  }
  paths.push_back(arguments.input);
  std::vector<ShaderTest> tests;
  std::optional<Diagnostic> error = FindTests(paths, tests);
  if (!error) error = KeepMatches(arguments.filters, tests);
  if (error) return ExitWith(*error);
  if (!arguments.list) return RunAndReport(tests, arguments);

  for (const ShaderTest& test : tests) {
    if (test.variant) std::puts(test.name().c_str());
  }
  return 0;
}

}  // namespace umber::cli
