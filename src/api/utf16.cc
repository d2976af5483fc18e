#include "umber/utf16.h"

#include <algorithm>

#include "base/code_points.h"

namespace umber {

Utf16Range ToUtf16(std::string_view source, const Location& location) {
  constexpr char32_t kLastInOneUnit = 0xFFFF;
  if (location.line == 0) return {};
  const size_t end = std::min(source.size(), size_t{location.offset} + location.length);
  Utf16Range range = {.column = 1};
  for (size_t at = 0; at < end;) {
    const CodePoint c = FirstCodePoint(source.substr(at));
    const uint32_t units = c.value > kLastInOneUnit && c.value != CodePoint::kInvalid ? 2 : 1;
    if (at < location.offset) {
      range.offset += units;
      range.column = IsLineBreak(c.value) ? 1 : range.column + units;
    } else {
      range.length += units;
    }
    at += c.size;
  }
  return range;
}

}  // namespace umber
