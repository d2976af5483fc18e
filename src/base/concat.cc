#include "base/concat.h"

#include "absl/strings/str_cat.h"

namespace umber {

std::string AsPiece(double number) { return absl::StrCat(number); }

std::string ConcatPieces(std::initializer_list<std::string_view> pieces) {
  size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  std::string text;
  text.reserve(size);
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

}  // namespace umber
