// `umber test [--update] PATH...`
#include <cstdio>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/concat.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/diff.h"
#include "cli/expectations.h"
#include "cli/output_files.h"
#include "cli/parallel.h"

namespace umber::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kShaderExtensions[] = {".wgsl", ".hlsl"};

// A shader and the expectation files that are beside it now.
struct Case {
  bool has_shader = false;
  std::set<std::string> expectation_paths;

  bool failed = false;
  std::string report;

  void Fail(std::string_view path, std::string_view what, std::string_view details = {}) {
    failed = true;
    report += Concat("FAILED ", path, ": ", what, "\n", details);
  }

  void Fail(const Diagnostic& error) {
    failed = true;
    report += Concat("FAILED: ", error.message, "\n");
  }
};

// By the shader's path.
using Cases = std::map<std::string, Case>;

void AddFile(const fs::path& file, Cases& cases) {
  const std::string path = file.lexically_normal();
  for (const std::string_view extension : kShaderExtensions) {
    const size_t infix = path.rfind(Concat(extension, kExpectationInfix));
    if (infix != std::string::npos && path.find('/', infix) == std::string::npos) {
      cases[path.substr(0, infix + extension.size())].expectation_paths.insert(path);
      return;
    }
  }
  for (const std::string_view extension : kShaderExtensions) {
    if (path.ends_with(extension)) cases[path].has_shader = true;
  }
}

template <typename DirectoryIterator>
std::error_code AddFolder(const fs::path& folder, Cases& cases) {
  std::error_code error;
  for (DirectoryIterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    std::error_code broken_link;
    if (entry->is_regular_file(broken_link)) AddFile(entry->path(), cases);
  }
  return error;
}

// Adds a folder's cases, or a single shader's. Returns what is wrong with `path`, or nothing.
std::string FindCases(const fs::path& path, Cases& cases) {
  std::error_code error;
  Cases found;
  if (fs::is_directory(path, error)) {
    error = AddFolder<fs::recursive_directory_iterator>(path, found);
  } else if (!error) {
    error = AddFolder<fs::directory_iterator>((fs::path(".") / path).parent_path(), found);
    const std::string shader = path.lexically_normal();
    std::erase_if(found, [&](const auto& entry) { return entry.first != shader; });
  }
  if (error) return Concat("cannot read '", path.native(), "': ", error.message());
  if (found.empty()) return Concat("no .wgsl or .hlsl file in '", path.native(), "'");
  cases.merge(found);
  return {};
}

// Git may check text out with either line ending.
std::string WithoutCrlf(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}});
}

void CheckFile(const File& file, bool update, Case& test) {
  const bool exists = test.expectation_paths.erase(file.path) != 0;
  std::string pinned;
  if (exists) {
    if (const auto error = ReadFile(file.path, pinned)) return test.Fail(*error);
    if (pinned == file.bytes || WithoutCrlf(pinned) == WithoutCrlf(file.bytes)) return;
  }
  if (update) {
    if (const auto error = WriteFile(file.path, file.bytes)) return test.Fail(*error);
    test.report += Concat("wrote ", file.path, "\n");
  } else if (exists) {
    test.Fail(file.path, "differs (- expected, + actual)", Diff(pinned, file.bytes));
  } else {
    test.Fail(file.path, "is missing", Diff("", file.bytes));
  }
}

void CheckOrphan(const std::string& path, bool update, Case& test) {
  std::error_code error;
  if (!update) {
    test.Fail(path, "is an orphan: no shader produces it");
  } else if (fs::remove(path, error)) {
    test.report += Concat("removed ", path, "\n");
  } else {
    test.Fail(path, Concat("cannot be removed: ", error.message()));
  }
}

void RunCase(const std::string& path, bool update, Case& test) {
  if (test.has_shader) {
    std::string source;
    if (const auto error = ReadFile(path, source)) return test.Fail(*error);
    const Expectations expectations = MakeExpectations(path, std::move(source));
    if (!expectations.problem.empty()) {
      return test.Fail(path, "cannot be pinned", expectations.problem);
    }
    for (const File& file : expectations.files) CheckFile(file, update, test);
  }
  for (const std::string& orphan : test.expectation_paths) CheckOrphan(orphan, update, test);
}

void RunInParallel(Cases& cases, bool update) {
  std::vector<Cases::value_type*> queue;
  for (Cases::value_type& entry : cases) queue.push_back(&entry);
  ForEachInParallel(queue, CountCores(), [&](Cases::value_type* entry) {
    RunCase(entry->first, update, entry->second);
  });
}

}  // namespace

int RunTestCommand(std::span<const char* const> words) {
  bool update = false;
  Cases cases;
  for (const std::string_view word : words) {
    if (word == "--help" || word == "-h") {
      std::fputs(HelpText().c_str(), stdout);
      return 0;
    } else if (word == "--update") {
      update = true;
    } else if (word.starts_with('-')) {
      return ExitWith(CommandError(Concat("unknown option '", word, "'; see 'umber --help'")));
    } else if (std::string problem = FindCases(word, cases); !problem.empty()) {
      return ExitWith(CommandError(std::move(problem)));
    }
  }
  if (cases.empty()) return ExitWith(CommandError("'umber test' needs a folder or a shader"));

  RunInParallel(cases, update);
  size_t failed = 0;
  for (const auto& [path, test] : cases) {
    std::fwrite(test.report.data(), 1, test.report.size(), stdout);
    failed += test.failed;
  }
  if (failed != 0 && !update) std::puts("If the changes are intended, run again with --update.");
  std::printf("%zu passed, %zu failed\n", cases.size() - failed, failed);
  return ExitStatus(failed == 0 ? Status::kOk : Status::kBadInput);
}

}  // namespace umber::cli
