// Splitting and joining std::string_view, which Debian's Abseil does not take.
#ifndef UMBER_CLI_STRINGS_H_
#define UMBER_CLI_STRINGS_H_

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace umber::cli {

// Removes and returns what precedes the first `separator` of `text`, or all of it. The separator
// is dropped.
inline std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

inline std::string Join(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (std::string_view part : parts) text += part;
  return text;
}

}  // namespace umber::cli

#endif  // UMBER_CLI_STRINGS_H_
