// The values of numeric literals.
#ifndef UMBER_WGSL_READER_CHECK_LITERAL_H_
#define UMBER_WGSL_READER_CHECK_LITERAL_H_

#include <cstdint>
#include <string_view>

#include "core/type/type.h"

namespace umber::wgsl::reader {

struct Literal {
  enum class Fault : uint8_t { kNone, kTooLarge, kInexact };

  core::Scalar scalar;
  Fault fault = Fault::kNone;
  uint64_t bits = 0;  // As in core::Constant.
};

// Each takes the text of one token.
Literal ReadInteger(std::string_view text);
Literal ReadFloat(std::string_view text);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_LITERAL_H_
