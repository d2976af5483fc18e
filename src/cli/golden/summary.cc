// The reviewer's summary.
#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "base/concat.h"
#include "cli/golden/reports.h"

namespace umber::cli {
namespace {

constexpr size_t kMaxRows = 10;

using Results = std::vector<const TestResult*>;

std::string CountTests(size_t count) { return Concat(count, count == 1 ? " test" : " tests"); }

// The shortest line that the test has gained, or else that it has lost.
std::string ShowOneChange(const auto& before, const auto& after) {
  std::vector<std::string> lines;
  std::ranges::set_difference(after, before, std::back_inserter(lines));
  const bool has_gained = !lines.empty();
  if (!has_gained) std::ranges::set_difference(before, after, std::back_inserter(lines));
  if (lines.empty()) return {};
  const std::string line = std::ranges::min(lines, {}, std::ranges::size);
  if (line.find('\n') != std::string::npos) return "its reflection differs";
  return (has_gained ? "+ " : "- ") + line;
}

int64_t Growth(const TestResult& result) {
  return static_cast<int64_t>(result.after.instructions - result.before.instructions);
}

std::string ShowCounts(const TestResult& result) {
  return Concat(result.before.instructions, " -> ", result.after.instructions);
}

// A section lists the tests for which `describe` has something to say.
struct Section {
  std::string_view title;
  std::string (*describe)(const TestResult&);
};

constexpr Section kSections[] = {
    {"The interface changed in ",
     [](const TestResult& r) { return ShowOneChange(r.before.interface, r.after.interface); }},
    {"The diagnostics changed in ",
     [](const TestResult& r) { return ShowOneChange(r.before.diagnostics, r.after.diagnostics); }},
    {"The instruction count rose in ",
     [](const TestResult& r) { return Growth(r) > 0 ? ShowCounts(r) : ""; }},
    {"The instruction count fell in ",
     [](const TestResult& r) { return Growth(r) < 0 ? ShowCounts(r) : ""; }},
};

std::string ShowSection(const Section& section, const Results& changed) {
  std::string rows;
  size_t count = 0;
  for (const TestResult* result : changed) {
    const std::string detail = section.describe(*result);
    if (!detail.empty() && ++count <= kMaxRows) {
      rows += Concat("  ", result->name, ": ", detail, "\n");
    }
  }
  if (count > kMaxRows) rows += Concat("  and ", count - kMaxRows, " more\n");
  return count == 0 ? "" : Concat(section.title, CountTests(count), ":\n", rows);
}

// Of the headers that every changed test includes, names those that the fewest others do.
std::string NameSharedHeaders(std::span<const TestResult> results, const Results& changed) {
  std::string names;
  size_t fewest = results.size();
  const std::vector<std::string>& candidates = changed.front()->includes;
  for (const std::string& header : std::set(candidates.begin(), candidates.end())) {
    const auto includes = [&](const TestResult& result) {
      return std::ranges::count(result.includes, header) != 0;
    };
    if (!std::ranges::all_of(changed, [&](const TestResult* r) { return includes(*r); })) continue;
    const size_t users = std::ranges::count_if(results, includes);
    if (users < fewest) names.clear();
    fewest = std::min(fewest, users);
    if (users == fewest) names += Concat("  ", header, "\n");
  }
  return names.empty() ? "" : "Each of them includes:\n" + names;
}

}  // namespace

std::string SummarizeChanges(std::span<const TestResult> results) {
  Results changed;
  Results added;
  for (const TestResult& result : results) {
    if (result.changed && !result.is_new) changed.push_back(&result);
    if (result.changed && result.is_new) added.push_back(&result);
  }
  std::ranges::stable_sort(changed, std::greater(),
                           [](const TestResult* result) { return std::abs(Growth(*result)); });
  std::string text;
  if (changed.size() > 1) {
    text = Concat("The output of ", CountTests(changed.size()), " changed.\n",
                  NameSharedHeaders(results, changed));
    for (const Section& section : kSections) text += ShowSection(section, changed);
  }
  const auto first_error = [](const TestResult& result) {
    const std::set<std::string>& all = result.after.diagnostics;
    return !all.empty() && all.begin()->starts_with("error") ? *all.begin() : "";
  };
  text += ShowSection({"An error is the first expectation of ", first_error}, added);
  return text.empty() ? "" : text + "\n";
}

}  // namespace umber::cli
