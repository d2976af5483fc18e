// Storage that never moves and is freed all at once.
#ifndef UMBER_BASE_ARENA_H_
#define UMBER_BASE_ARENA_H_

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "base/compiler.h"
#include "base/room.h"

namespace umber {

class Arena {
 public:
  template <typename T>
  std::span<const T> Copy(std::span<const T> items) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment);
    T* copy = static_cast<T*>(Allocate(items.size_bytes()));
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
  }

  template <typename T>
  T* New(const T& item) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return new (Allocate(sizeof(T))) T(item);
  }

  // Value-initialized items.
  template <typename T>
  std::span<T> NewArray(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    T* items = static_cast<T*>(Allocate(sizeof(T[1]) * count));
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

 private:
  static constexpr size_t kAlignment = 8;

  void* Allocate(size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size > left_) Grow(size);
    std::byte* result = next_;
    next_ += size;
    left_ -= size;
    return result;
  }

  UMBER_NOINLINE void Grow(size_t at_least) {
    constexpr size_t kFirstBlockSize = 1024;
    constexpr size_t kMaxDoublings = 12;
    left_ = std::max(at_least, kFirstBlockSize << std::min(blocks_.size(), kMaxDoublings));
    next_ = blocks_.emplace_back(left_).data();
  }

  std::byte* next_ = nullptr;
  size_t left_ = 0;
  std::vector<Room<std::byte>> blocks_;
};

}  // namespace umber

#endif  // UMBER_BASE_ARENA_H_
