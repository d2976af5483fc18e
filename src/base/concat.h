// Builds a message from text and numbers, out of line, so that reporting an error adds little to
// the code around it.
#ifndef UMBER_BASE_CONCAT_H_
#define UMBER_BASE_CONCAT_H_

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/compiler.h"

namespace umber {

UMBER_COLD std::string ConcatPieces(std::initializer_list<std::string_view> pieces);

inline std::string_view AsPiece(std::string_view text) { return text; }
std::string AsPiece(std::integral auto number) { return std::to_string(number); }
std::string AsPiece(double number);  // With six significant digits.

template <typename... Pieces>
UMBER_COLD UMBER_NOINLINE std::string Concat(const Pieces&... pieces) {
  return ConcatPieces({AsPiece(pieces)...});
}

}  // namespace umber

#endif  // UMBER_BASE_CONCAT_H_
