// Hands out the lowest number that is free in a set, such as a binding in its group.
#ifndef UMBER_CORE_TRANSFORM_FREE_NUMBERS_H_
#define UMBER_CORE_TRANSFORM_FREE_NUMBERS_H_

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace umber::core {

class FreeNumbers {
 public:
  void Reserve(uint32_t set, uint32_t number) { reserved_.insert({set, number}); }
  void ReserveBelow(uint32_t set, uint32_t end) { next_[set] = std::max(next_[set], end); }
  uint32_t Take(uint32_t set) {
    uint32_t& next = next_[set];
    while (reserved_.contains({set, next})) ++next;
    return next++;
  }

 private:
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> reserved_;
  absl::flat_hash_map<uint32_t, uint32_t> next_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_FREE_NUMBERS_H_
