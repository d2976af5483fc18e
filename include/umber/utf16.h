// Diagnostics' positions as JavaScript counts them.
#ifndef UMBER_UTF16_H_
#define UMBER_UTF16_H_

#include <cstdint>
#include <string_view>

#include "umber/diagnostic.h"

namespace umber {

// In UTF-16 code units. With Location::line, these are the fields of a GPUCompilationMessage.
struct Utf16Range {
  uint32_t offset = 0;
  uint32_t length = 0;
  uint32_t column = 0;  // From 1.
};

// `source` is the text of the location's file. A location with no line gives zeros.
Utf16Range ToUtf16(std::string_view source, const Location& location);

}  // namespace umber

#endif  // UMBER_UTF16_H_
