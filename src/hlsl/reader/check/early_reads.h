// Finds the local variables that a function reads before anything could have set them. It works as
// the checker goes, in source order, so it misses a variable that only some paths set.
#ifndef UMBER_HLSL_READER_CHECK_EARLY_READS_H_
#define UMBER_HLSL_READER_CHECK_EARLY_READS_H_

#include <cstdint>

#include "hlsl/reader/token.h"

namespace umber::hlsl::reader {

// The uses of one variable up to the first that sets it.
class EarlyReads {
 public:
  // For a variable that starts with no value.
  void Start() { state_ = State::kUnset; }

  void NoteUse(TokenId use) {
    if (state_ == State::kUnset && first_ == TokenId::kNone) first_ = use;
  }

  // `since` is where the statement starts, or else the outermost loop that holds it. The write may
  // come before any use from there on.
  void NoteWrite(TokenId since) {
    if (state_ == State::kUnset && first_ >= since) first_ = TokenId::kNone;
    state_ = State::kSet;
  }

  // The first read that no write can come before, or kNone.
  TokenId first() const { return first_; }
  bool is_set() const { return state_ == State::kSet; }

 private:
  enum class State : uint8_t { kUnwatched, kUnset, kSet };

  State state_ = State::kUnwatched;
  TokenId first_ = TokenId::kNone;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_EARLY_READS_H_
