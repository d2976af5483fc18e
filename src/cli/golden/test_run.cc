#include "cli/golden/test_run.h"

#include <chrono>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/concat.h"
#include "cli/golden/diff.h"
#include "cli/golden/numbering.h"
#include "cli/output_files.h"

namespace umber::cli {
namespace {

// Git may check text out with either line ending.
std::string WithoutCrlf(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}});
}

class TestRun {
 public:
  TestRun(const ShaderTest& test, bool update) : test_(test), update_(update) {}

  TestResult Run(TestContext& context) {
    result_.name = test_.name();
    result_.is_new = test_.pinned_paths.empty();
    Expectations expectations = test_.variant ? MakeExpectations(test_, context) : Expectations();
    result_.includes = std::move(expectations.includes);
    if (!expectations.problem.empty()) {
      Fail(result_.name, "cannot be pinned").diagnostics = std::move(expectations.problem);
      return std::move(result_);
    }
    std::set<std::string> orphans = test_.pinned_paths;
    for (const File& file : expectations.files) {
      result_.after.AddDiagnostics(file.bytes);
      if (orphans.erase(file.path) != 0) {
        Compare(file);
      } else {
        Replace(file, "is missing", "");
      }
    }
    for (const std::string& path : orphans) Remove(path);
    return std::move(result_);
  }

 private:
  Finding& Fail(std::string_view path, std::string_view what) {
    result_.failed = true;
    return result_.findings.emplace_back(Finding{Concat("FAILED ", path, ": ", what)});
  }

  std::optional<std::string> ReadPinned(const std::string& path) {
    std::string text;
    if (const std::optional<Diagnostic> error = ReadFile(path, text)) {
      Fail(path, error->message);
      return std::nullopt;
    }
    text = WithoutCrlf(text);
    result_.before.AddDiagnostics(text);
    return text;
  }

  void Compare(const File& file) {
    const std::optional<std::string> pinned = ReadPinned(file.path);
    std::string actual = WithoutCrlf(file.bytes);
    if (!pinned || actual == *pinned) return;
    actual = KeepNumbering(file.path, *pinned, actual);
    if (actual == *pinned) return;
    result_.before.AddCode(file.path, *pinned);
    result_.after.AddCode(file.path, actual);
    Replace({file.path, std::move(actual)}, "differs (- expected, + actual)", *pinned);
  }

  void Replace(const File& file, std::string_view complaint, std::string_view pinned) {
    result_.changed = true;
    if (!update_) {
      Fail(file.path, complaint).diff = Diff(pinned, file.bytes);
    } else if (const std::optional<Diagnostic> error = WriteFile(file.path, file.bytes)) {
      Fail(file.path, error->message);
    } else {
      result_.findings.push_back({"wrote " + file.path});
    }
  }

  void Remove(const std::string& path) {
    result_.changed = true;
    if (test_.variant) ReadPinned(path);
    std::error_code error;
    if (!update_) {
      Fail(path, "is an orphan: no shader produces it");
    } else if (std::filesystem::remove(path, error)) {
      result_.findings.push_back({"removed " + path});
    } else {
      Fail(path, Concat("cannot be removed: ", error.message()));
    }
  }

  const ShaderTest& test_;
  const bool update_;
  TestResult result_;
};

}  // namespace

TestResult RunTest(const ShaderTest& test, TestContext& context) {
  const auto start = std::chrono::steady_clock::now();
  TestResult result = TestRun(test, context.update).Run(context);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace umber::cli
