// The contents of buffers and textures, as tests write and check them.
#ifndef UMBER_TEST_EXECUTION_HARNESS_WORDS_H_
#define UMBER_TEST_EXECUTION_HARNESS_WORDS_H_

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <vector>

namespace umber::test {

// An i32, u32 or f32, by the type of the literal.
struct Word {
  // NOLINTBEGIN(google-explicit-constructor): a buffer is written as a list of all three.
  Word(int32_t value) : bits(static_cast<uint32_t>(value)) {}
  Word(uint32_t value) : bits(value) {}
  Word(double value) : bits(std::bit_cast<uint32_t>(static_cast<float>(value))), is_float(true) {}
  // NOLINTEND(google-explicit-constructor)

  uint32_t bits;
  bool is_float = false;
};

using Words = std::vector<Word>;

// `first`, `first + 1`, and so on. Each has the type of `first`.
template <typename Number>
Words Sequence(Number first, int count) {
  Words words;
  for (int i = 0; i < count; ++i) words.emplace_back(first + i);
  return words;
}

inline std::vector<uint32_t> BitsOf(const Words& words) {
  std::vector<uint32_t> bits;
  for (const Word word : words) bits.push_back(word.bits);
  return bits;
}

// An expected integer must match exactly, and a float to within 0.001 or one part in a million.
testing::AssertionResult Holds(const Words& actual, const Words& expected);

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_WORDS_H_
