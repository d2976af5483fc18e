// The words that DXC or FXC gives a meaning.
#ifndef UMBER_HLSL_WRITER_RESERVED_WORDS_H_
#define UMBER_HLSL_WRITER_RESERVED_WORDS_H_

#include <cstdint>
#include <string_view>

namespace umber::hlsl::writer {

enum class Reservation : uint8_t {
  kNone,
  kPredeclared,  // An intrinsic or a constant. A struct's member may have this name.
  kKeyword,      // A keyword or a type. Nothing may.
};

// The word must not be empty.
Reservation ReservationOf(std::string_view word);

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RESERVED_WORDS_H_
