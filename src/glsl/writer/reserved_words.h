// The words that some version of GLSL, or an extension that the writer may ask for, gives a
// meaning.
#ifndef UMBER_GLSL_WRITER_RESERVED_WORDS_H_
#define UMBER_GLSL_WRITER_RESERVED_WORDS_H_

#include <string_view>

#include "text/names.h"

namespace umber::glsl::writer {

// A number follows each of these, in names that the writer makes.
inline constexpr std::string_view kPaddingPrefix = "PADDING_";
inline constexpr std::string_view kMacroPrefix = "CONSTANT_ID_";

// The word must not be empty.
text::Reservation ReservationOf(std::string_view word);

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RESERVED_WORDS_H_
