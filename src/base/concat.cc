#include "base/concat.h"

namespace umber {

std::string ConcatPieces(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

}  // namespace umber
