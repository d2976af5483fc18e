// libc++'s `to_chars` spells a large whole number with this function, whose tables take 100 KB.
// The link puts this one in its place, which gives the same digits from `snprintf`.
#include <charconv>
#include <cstdio>
#include <string>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" std::to_chars_result __wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj(char* first,
                                                                               char* last,
                                                                               double value,
                                                                               unsigned precision) {
  const int size = std::snprintf(nullptr, 0, "%.*f", static_cast<int>(precision), value);
  if (size > last - first) return {last, std::errc::value_too_large};
  std::string digits(size, '\0');
  std::snprintf(digits.data(), size + 1, "%.*f", static_cast<int>(precision), value);
  return {first + digits.copy(first, size), std::errc()};
}
