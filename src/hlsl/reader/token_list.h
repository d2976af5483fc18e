// A growing array of tokens, which a scanner's loop can fill with none of a vector's tests.
#ifndef UMBER_HLSL_READER_TOKEN_LIST_H_
#define UMBER_HLSL_READER_TOKEN_LIST_H_

#include <span>

#include "base/room.h"
#include "hlsl/reader/token.h"

namespace umber::hlsl::reader {

class TokenList {
 public:
  const Token* begin() const { return room_.data(); }
  const Token* end() const { return begin() + size_; }
  size_t size() const { return size_; }

  void Reserve(size_t capacity) {
    if (capacity > room_.capacity()) room_.Grow(capacity, size_);
  }

  // The room after the last token, which is never empty. Keep says how much of it has been filled.
  std::span<Token> Spare() {
    constexpr size_t kLeastSpare = 256;
    if (room_.capacity() - size_ < kLeastSpare) Reserve(2 * (size_ + kLeastSpare));
    return {room_.data() + size_, room_.capacity() - size_};
  }
  void Keep(size_t count) { size_ += count; }

  void Add(const Token& token) {
    Spare()[0] = token;
    Keep(1);
  }

 private:
  Room<Token> room_;
  size_t size_ = 0;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_TOKEN_LIST_H_
