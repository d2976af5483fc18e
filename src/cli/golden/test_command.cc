// `umber test [OPTION]... PATH...`
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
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

struct TestArguments {
  std::vector<std::string> paths;
  std::vector<std::string> filters;
  std::string junit;
  Judges judges;
  bool update = false;
  bool list = false;
  bool help = false;

  // Where an option's value goes, or null if it takes none.
  std::string* ValueOf(std::string_view option) {
    if (option == "--filter") return &filters.emplace_back();
    const std::pair<std::string_view, std::string*> rows[] = {{"--junit", &junit},
                                                              {"--dxc", &judges.dxc},
                                                              {"--fxc", &judges.fxc},
                                                              {"--glslang", &judges.glslang},
                                                              {"--spirv-val", &judges.spirv_val},
                                                              {"--xcrun", &judges.xcrun}};
    for (const auto& [name, value] : rows) {
      if (name == option) return value;
    }
    return nullptr;
  }

  // Returns what is wrong, or an empty string.
  std::string Parse(std::span<const char* const> words) {
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string_view word = words[i];
      const std::string_view name = word.substr(0, word.find('='));
      if (word == "--help" || word == "-h") {
        help = true;
      } else if (word == "--update") {
        update = true;
      } else if (word == "--list") {
        list = true;
      } else if (std::string* value = ValueOf(name)) {
        *value = name != word ? word.substr(name.size() + 1) : ++i < words.size() ? words[i] : "";
        if (value->empty()) return Concat("'", name, "' needs a value");
      } else if (word.starts_with('-')) {
        return Concat("unknown option '", word, "'; see 'umber --help'");
      } else {
        paths.emplace_back(word);
      }
    }
    if (help) return {};
    if (list && (update || !junit.empty())) return "'--list' takes no '--update' or '--junit'";
    // Were its value forgotten, the option would take a shader for its own.
    if (!junit.empty() && !junit.ends_with(".xml"))
      return "'--junit' needs a name that ends in .xml";
    return paths.empty() ? "'umber test' needs a folder or a shader" : judges.Check();
  }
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

// Draws on a terminal only, and erases itself after the last step.
class ProgressBar {
 public:
  explicit ProgressBar(size_t total) : total_(total) {}

  void Step() {
    if (!is_shown_) return;
    constexpr size_t kWidth = 30;
    const std::lock_guard lock(mutex_);
    const size_t filled = ++done_ * kWidth / total_;
    PrintToStandardError(done_ == total_
                             ? "\r\x1b[K"
                             : Concat("\r[", std::string(filled, '#'),
                                      std::string(kWidth - filled, ' '), "] ", done_, "/", total_));
  }

 private:
  const bool is_shown_ = IsInteractive();
  const size_t total_;
  std::mutex mutex_;
  size_t done_ = 0;
};

int RunAndReport(std::vector<ShaderTest>& tests, const TestArguments& arguments) {
  std::vector<TestResult> results(tests.size());
  ProgressBar progress(tests.size());
  ForEachInParallel(tests, CountCores(), [&](const ShaderTest& test) {
    results[&test - tests.data()] = RunTest(test, arguments.judges, arguments.update);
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
  if (!arguments.junit.empty()) {
    if (const auto error = WriteFile(arguments.junit, ToJunitXml(results))) return ExitWith(*error);
  }
  return ExitStatus(failed == 0 ? Status::kOk : Status::kBadInput);
}

}  // namespace

int RunTestCommand(std::span<const char* const> words) {
  TestArguments arguments;
  if (std::string problem = arguments.Parse(words); !problem.empty()) {
    return ExitWith(CommandError(std::move(problem)));
  }
  if (arguments.help) {
    std::fputs(HelpText().c_str(), stdout);
    return 0;
  }
  std::vector<ShaderTest> tests;
  std::optional<Diagnostic> error = FindTests(arguments.paths, tests);
  if (!error) error = KeepMatches(arguments.filters, tests);
  if (error) return ExitWith(*error);
  if (!arguments.list) return RunAndReport(tests, arguments);

  for (const ShaderTest& test : tests) {
    if (test.variant) std::puts(test.name().c_str());
  }
  return 0;
}

}  // namespace umber::cli
