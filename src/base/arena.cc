#include "base/arena.h"

#include <algorithm>

namespace umber {

void Arena::Grow(size_t at_least) {
  constexpr size_t kFirstBlockSize = 1024;
  constexpr size_t kMaxDoublings = 12;
  left_ = std::max(at_least, kFirstBlockSize << std::min(blocks_.size(), kMaxDoublings));
  next_ = blocks_.emplace_back(left_).data();
}

}  // namespace umber
