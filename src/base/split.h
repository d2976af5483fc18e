// Takes text apart. Debian's Abseil has a string_view of its own, so its functions do not serve.
#ifndef UMBER_BASE_SPLIT_H_
#define UMBER_BASE_SPLIT_H_

#include <algorithm>
#include <string_view>

namespace umber {

// Removes and returns what precedes the first `separator` of `text`, or all of it. The separator
// is dropped.
constexpr std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

}  // namespace umber

#endif  // UMBER_BASE_SPLIT_H_
