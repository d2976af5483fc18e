// The ways to present a run's results.
#ifndef UMBER_CLI_GOLDEN_REPORTS_H_
#define UMBER_CLI_GOLDEN_REPORTS_H_

#include <span>
#include <string>

#include "cli/golden/test_run.h"

namespace umber::cli {

// Whose interface, diagnostics and instruction counts changed. Empty if nobody's did.
std::string SummarizeChanges(std::span<const TestResult> results);

// Each finding. Only the first few tests have their diffs shown.
std::string ListFindings(std::span<const TestResult> results, bool color);

std::string ToJunitXml(std::span<const TestResult> results);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_REPORTS_H_
