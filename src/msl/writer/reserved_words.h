// The names that MSL, C++ and Metal's library keep for themselves.
#ifndef UMBER_MSL_WRITER_RESERVED_WORDS_H_
#define UMBER_MSL_WRITER_RESERVED_WORDS_H_

#include <string_view>

#include "text/names.h"

namespace umber::msl::writer {

text::Reservation ReservationOf(std::string_view word);

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RESERVED_WORDS_H_
