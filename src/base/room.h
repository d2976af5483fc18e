// Uninitialized memory for items that are copied as bytes. Its owner knows how many are in use, and
// so can fill it in a loop that has none of a vector's tests and calls.
#ifndef UMBER_BASE_ROOM_H_
#define UMBER_BASE_ROOM_H_

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include "base/assert.h"
#include "base/compiler.h"

namespace umber {

template <typename T>
class Room {
 public:
  static_assert(std::is_trivially_copyable_v<T>);

  Room() = default;
  explicit Room(size_t capacity)
      : items_(std::allocator<T>().allocate(capacity)), capacity_(capacity) {}
  Room(Room&& other) noexcept { *this = std::move(other); }
  Room& operator=(Room&& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Room() {
    if (items_ != nullptr) std::allocator<T>().deallocate(items_, capacity_);
  }

  // Moves to a larger room, keeping the first `used` items.
  UMBER_NOINLINE void Grow(size_t capacity, size_t used) {
    Room larger(capacity);
    std::uninitialized_copy_n(items_, used, larger.items_);
    *this = std::move(larger);
  }

  T* data() const { return items_; }
  size_t capacity() const { return capacity_; }
  T& operator[](size_t index) const {
    UMBER_ASSERT(index < capacity_);
    return items_[index];
  }

 private:
  T* items_ = nullptr;
  size_t capacity_ = 0;
};

}  // namespace umber

#endif  // UMBER_BASE_ROOM_H_
