// Builds a message from text and integers, out of line, so that reporting an error adds little to
// the code around it.
#ifndef UMBER_BASE_CONCAT_H_
#define UMBER_BASE_CONCAT_H_

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace umber {

[[gnu::cold]] std::string ConcatPieces(std::initializer_list<std::string_view> pieces);

inline std::string_view AsPiece(std::string_view text) { return text; }
std::string AsPiece(std::integral auto number) { return std::to_string(number); }

template <typename... Pieces>
[[gnu::cold, gnu::noinline]] std::string Concat(const Pieces&... pieces) {
  return ConcatPieces({AsPiece(pieces)...});
}

}  // namespace umber

#endif  // UMBER_BASE_CONCAT_H_
