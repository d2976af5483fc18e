#include "cli/golden/reports.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "base/concat.h"
#include "cli/golden/diff.h"

namespace umber::cli {
namespace {

constexpr size_t kMaxTestsWithDiffs = 5;

// XML cannot hold control characters, or bytes that are not UTF-8, even as references.
std::string EscapeXml(std::string text) {
  using Json = nlohmann::ordered_json;
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  const std::string quoted = Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
  return absl::StrReplaceAll(Json::parse(quoted).get<std::string>(), {{"&", "&amp;"},
                                                                      {"<", "&lt;"},
                                                                      {">", "&gt;"},
                                                                      {"\"", "&quot;"},
                                                                      {"\xEF\xBF\xBE", "?"},
                                                                      {"\xEF\xBF\xBF", "?"}});
}

}  // namespace

std::string ListFindings(std::span<const TestResult> results, bool color) {
  std::string text;
  size_t with_diffs = 0;
  for (const TestResult& result : results) {
    with_diffs += std::ranges::any_of(result.findings,
                                      [](const Finding& finding) { return !finding.diff.empty(); });
    for (const Finding& finding : result.findings) {
      text += Concat(finding.headline, "\n", finding.diagnostics);
      if (with_diffs <= kMaxTestsWithDiffs) text += color ? ColorDiff(finding.diff) : finding.diff;
    }
  }
  if (with_diffs > kMaxTestsWithDiffs) {
    text += Concat("Only the first ", kMaxTestsWithDiffs,
                   " tests' diffs are shown; --filter selects others.\n");
  }
  return text;
}

std::string ToJunitXml(std::span<const TestResult> results) {
  std::string xml = Concat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"umber\" "
      "tests=\"",
      results.size(), "\" failures=\"", std::ranges::count_if(results, &TestResult::failed),
      "\">\n");
  for (const TestResult& result : results) {
    xml += Concat("<testcase classname=\"umber\" name=\"", EscapeXml(result.name), "\" time=\"",
                  std::to_string(result.seconds), "\">");
    if (result.failed) {
      xml += Concat("<failure message=\"", EscapeXml(result.findings.front().headline), "\">",
                    EscapeXml(ListFindings({&result, 1}, /*color=*/false)), "</failure>");
    }
    xml += "</testcase>\n";
  }
  return xml + "</testsuite>\n</testsuites>\n";
}

}  // namespace umber::cli
