// The words that DXC or FXC gives a meaning.
#ifndef UMBER_HLSL_WRITER_RESERVED_WORDS_H_
#define UMBER_HLSL_WRITER_RESERVED_WORDS_H_

#include <string_view>

#include "text/names.h"

namespace umber::hlsl::writer {

// The word must not be empty.
text::Reservation ReservationOf(std::string_view word);

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RESERVED_WORDS_H_
