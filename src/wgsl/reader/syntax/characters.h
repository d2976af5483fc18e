// The classes of characters outside ASCII.
#ifndef UMBER_WGSL_READER_SYNTAX_CHARACTERS_H_
#define UMBER_WGSL_READER_SYNTAX_CHARACTERS_H_

#include "base/code_points.h"

namespace umber::wgsl::reader {

// XID_Start and XID_Continue in Unicode 14.
bool StartsIdentifier(char32_t c);
bool ContinuesIdentifier(char32_t c);

constexpr bool IsBlank(char32_t c) {
  return c == ' ' || c == '\t' || c == 0x200e || c == 0x200f || IsLineBreak(c);
}

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_SYNTAX_CHARACTERS_H_
