// The text that a writer builds. An append is inlined, and costs one bounds test and a copy.
#ifndef UMBER_TEXT_BUFFER_H_
#define UMBER_TEXT_BUFFER_H_

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/compiler.h"
#include "base/room.h"

namespace umber::text {

class Buffer {
 public:
  explicit Buffer(size_t capacity) { Grow(capacity); }

  size_t size() const { return next_ - storage_.data(); }
  // The view lasts until the next append.
  std::string_view From(size_t start) const { return {storage_.data() + start, next_}; }
  void Truncate(size_t size) { next_ = storage_.data() + size; }
  // Moves the text from `start` on back to `place`.
  void MoveEndTo(size_t place, size_t start) {
    std::rotate(storage_.data() + place, storage_.data() + start, next_);
  }

  UMBER_ALWAYS_INLINE Buffer& operator<<(std::string_view text) {
    std::char_traits<char>::copy(Extend(text.size()), text.data(), text.size());
    return *this;
  }
  UMBER_ALWAYS_INLINE Buffer& operator<<(char character) {
    *Extend(1) = character;
    return *this;
  }
  Buffer& operator<<(uint32_t number) { return AppendNumber(number); }

  // Appends the shortest decimal form that reads back as the same value.
  template <typename Number>
  Buffer& AppendNumber(Number number) {
    constexpr size_t kLongestNumber = 32;
    char* const start = Extend(kLongestNumber);
    next_ = std::to_chars(start, next_, number).ptr;
    return *this;
  }

  // Appends the first `size` characters. It copies the whole array, since that needs no call.
  template <size_t kCapacity>
  void AppendPrefix(const char (&text)[kCapacity], size_t size) {
    char* const start = Extend(kCapacity);
    std::memcpy(start, text, kCapacity);
    next_ = start + size;
  }

 private:
  // An append that is no longer than this needs only one comparison.
  static constexpr size_t kSlack = 64;

  UMBER_ALWAYS_INLINE char* Extend(size_t count) {
    if (next_ > end_ || (count > kSlack && count > static_cast<size_t>(end_ - next_))) Grow(count);
    char* const start = next_;
    next_ += count;
    return start;
  }

  UMBER_NOINLINE void Grow(size_t count) {
    const size_t used = size();
    const size_t capacity = 2 * used + count;
    storage_.Grow(capacity + kSlack, used);
    next_ = storage_.data() + used;
    end_ = storage_.data() + capacity;
  }

  Room<char> storage_;
  char* next_ = nullptr;
  char* end_ = nullptr;  // The slack follows it.
};

// A type's name or a float's digits, which can be appended without a call.
struct ShortText {
  constexpr ShortText& operator<<(std::string_view part) {
    for (const char c : part) text[size++] = c;
    return *this;
  }
  constexpr ShortText& operator<<(uint32_t digit) {
    text[size++] = static_cast<char>('0' + digit);
    return *this;
  }

  char text[19] = {};
  uint8_t size = 0;
};

inline Buffer& operator<<(Buffer& out, const ShortText& part) {
  out.AppendPrefix(part.text, part.size);
  return out;
}

}  // namespace umber::text

#endif  // UMBER_TEXT_BUFFER_H_
