#include "test/execution/harness/words.h"

#include <algorithm>
#include <cmath>

namespace umber::test {
namespace {

bool Matches(Word actual, Word expected) {
  if (!expected.is_float) return actual.bits == expected.bits;
  const double wanted = std::bit_cast<float>(expected.bits);
  const double error = std::abs(std::bit_cast<float>(actual.bits) - wanted);
  return error <= std::max(1e-3, 1e-6 * std::abs(wanted));
}

// Shows each word as the type that is expected in its place.
testing::Message Describe(const Words& words, const Words& expected) {
  testing::Message text;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i < expected.size() && expected[i].is_float) {
      text << " " << std::bit_cast<float>(words[i].bits) << "f";
    } else {
      text << " " << static_cast<int32_t>(words[i].bits);
    }
  }
  return text;
}

}  // namespace

testing::AssertionResult Holds(const Words& actual, const Words& expected) {
  const auto [got, wanted] =
      std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end(), Matches);
  if (got == actual.end() && wanted == expected.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "word " << got - actual.begin() << " differs\n     got:" << Describe(actual, expected)
         << "\n  wanted:" << Describe(expected, expected) << "\n";
}

}  // namespace umber::test
