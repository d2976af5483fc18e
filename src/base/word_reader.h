// Finds the end of a word in source text, and remembers what words stand for. Scanning is a tenth
// of a translation, and most words are short and have been seen before.
#ifndef UMBER_BASE_WORD_READER_H_
#define UMBER_BASE_WORD_READER_H_

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/compiler.h"
#include "base/room.h"

namespace umber {

constexpr bool IsInWord(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// The end of a text, before which bytes can be read a block at a time.
class TextEnd {
 public:
  static constexpr uint32_t kBlockBytes = 16;

  explicit TextEnd(std::string_view text)
      : end_(text.data() + text.size()),
        last_block_(end_ - std::min<size_t>(text.size(), kBlockBytes)) {}

  bool HasBlockAt(const char* at) const { return at < last_block_; }

  // The size of the word that starts at `at`.
  size_t WordSizeAt(const char* at) const {
    size_t size = 0;
    for (; HasBlockAt(at + size); size += kBlockBytes) {
      if (const size_t run = WordSizeInBlock(at + size); run < kBlockBytes) return size + run;
    }
    while (at + size != end_ && IsInWord(at[size])) ++size;
    return size;
  }

  // The same, but at most the size of a block, which must be there.
  static size_t WordSizeInBlock(const char* at) {
#ifdef __SSE2__
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
    const __m128i letters = Within(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
    const __m128i others =
        _mm_or_si128(Within(bytes, '0', '9'), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')));
    const auto in_word = static_cast<uint16_t>(_mm_movemask_epi8(_mm_or_si128(letters, others)));
    return std::countr_zero(uint64_t{in_word} + 1);
#else
    const size_t size = WordSizeInEightBytes(at);
    return size < 8 ? size : size + WordSizeInEightBytes(at + 8);
#endif
  }

 private:
#ifdef __SSE2__
  // Moves the range to the top of the signed bytes, where one comparison finds it.
  static __m128i Within(__m128i bytes, char first, char last) {
    return _mm_cmpgt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(static_cast<char>(127 - last))),
                          _mm_set1_epi8(static_cast<char>(126 - (last - first))));
  }
#else
  // Tests each byte within one number. The top bit of a byte holds its answer.
  UMBER_ALWAYS_INLINE static size_t WordSizeInEightBytes(const char* at) {
    static_assert(std::endian::native == std::endian::little);
    constexpr uint64_t kEach = 0x0101010101010101;
    const auto within = [](uint64_t ascii, char first, char last) {
      return (ascii + kEach * (0x80 - first)) & ~(ascii + kEach * (0x7f - last));
    };
    uint64_t bytes;
    std::memcpy(&bytes, at, sizeof(bytes));
    const uint64_t ascii = bytes & kEach * 0x7f;
    const uint64_t in_word =
        within(ascii | kEach * 0x20, 'a', 'z') | within(ascii, '0', '9') | within(ascii, '_', '_');
    return std::countr_zero((~in_word | bytes) & kEach * 0x80) / 8;
  }
#endif

  const char* end_;
  const char* last_block_;
};

// A cache of 2^kSlotBits numbers, each worked out from a short word.
template <uint32_t kSlotBits>
class WordCache {
 public:
  WordCache() { entries_[0] = {}; }

  // What `work_out()` gives, or gave for the same word. It is asked again after a zero. The word
  // must not be empty or hold a zero byte.
  template <typename WorkOut>
  UMBER_ALWAYS_INLINE uint32_t Recall(std::string_view word, const TextEnd& end, WorkOut work_out) {
    if (word.size() >= TextEnd::kBlockBytes || !end.HasBlockAt(word.data())) return work_out();
    return RecallInBlock(word, work_out);
  }

  // The same, for a word that is shorter than a block, and has a block at its start.
  template <typename WorkOut>
  UMBER_ALWAYS_INLINE uint32_t RecallInBlock(std::string_view word, WorkOut work_out) {
    const char* mask = std::end(kMasks) - 1 - TextEnd::kBlockBytes - word.size();
    const uint64_t low = Load(word.data()) & Load(mask);
    const uint64_t high = Load(word.data() + 8) & Load(mask + 8);
    uint16_t& slot = slots_[(low + high * 3) * 0x9e3779b97f4a7c15 >> (64 - kSlotBits)];
    if (const Entry& entry = entries_[slot]; entry.low == low && entry.high == high) {
      return entry.number;
    }
    const uint32_t number = work_out();
    if (number == 0) return 0;
    if (slot == 0) slot = ++entry_count_;
    entries_[slot] = {low, high, number};
    return number;
  }

 private:
  static constexpr char kMasks[2 * TextEnd::kBlockBytes + 1] =
      "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

  struct Entry {
    uint64_t low;  // A word's bytes, and then zeros.
    uint64_t high;
    uint32_t number;
  };

  static uint64_t Load(const char* at) {
    uint64_t bytes;
    std::memcpy(&bytes, at, sizeof(bytes));
    return bytes;
  }

  // A word that collides takes over the slot's entry. Only the slots need zeroing, and an empty one
  // leads to an entry that matches no word.
  std::array<uint16_t, 1 << kSlotBits> slots_ = {};
  const Room<Entry> entries_{(1 << kSlotBits) + 1};
  uint16_t entry_count_ = 0;
};

}  // namespace umber

#endif  // UMBER_BASE_WORD_READER_H_
