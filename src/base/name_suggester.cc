#include "base/name_suggester.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "absl/strings/ascii.h"

namespace umber {
namespace {

constexpr size_t kMaxLength = 48;
constexpr size_t kMaxWork = 500'000;  // In pairs of letters.

// Insertions, deletions, changes and swaps of neighbours. Case is ignored.
size_t EditDistance(std::string_view a, std::string_view b) {
  const auto same = [&](size_t i, size_t j) {
    return absl::ascii_tolower(a[i - 1]) == absl::ascii_tolower(b[j - 1]);
  };
  std::array<size_t, kMaxLength + 1> before = {};
  std::array<size_t, kMaxLength + 1> above = {};
  std::array<size_t, kMaxLength + 1> row = {};
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before = above;
    above = row;
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row[b.size()];
}

}  // namespace

NameSuggester::NameSuggester(std::string_view written)
    : written_(written), best_distance_(written.size() / 3 + 1) {}

NameSuggester& NameSuggester::Consider(std::string_view candidate) {
  const auto [shorter, longer] = std::minmax({written_.size(), candidate.size()});
  if (longer > kMaxLength || longer - shorter >= best_distance_ || candidate == written_) {
    return *this;
  }
  work_ += shorter * longer + kMaxLength;
  if (work_ > kMaxWork) return *this;
  const size_t distance = EditDistance(written_, candidate);
  if (distance < best_distance_) {
    best_ = candidate;
    best_distance_ = distance;
  }
  return *this;
}

NameSuggester& NameSuggester::Consider(std::span<const std::string_view> candidates) {
  for (const std::string_view candidate : candidates) Consider(candidate);
  return *this;
}

std::string NameSuggester::Hint() const {
  return best_.empty() ? "" : "; did you mean '" + std::string(best_) + "'?";
}

}  // namespace umber
