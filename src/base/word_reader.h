// Finds the end of a word in source text, and interns it. Scanning is a seventh of a translation,
// and most words are short and have been seen before, so a small cache answers for those.
#ifndef UMBER_BASE_WORD_READER_H_
#define UMBER_BASE_WORD_READER_H_

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>

#include "base/symbols.h"

namespace umber {

class WordReader {
 public:
  explicit WordReader(Symbols& symbols) : symbols_(symbols) {}

  static constexpr bool IsInWord(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  }

  // Of the word at `at`, in text that goes on to `end`.
  static uint32_t SizeAt(const char* at, const char* end) {
    uint32_t size = 0;
#ifdef __SSE2__
    for (; end - at >= size + kKeyBytes; size += kKeyBytes) {
      const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at + size));
      const __m128i letters = Within(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
      const __m128i others =
          _mm_or_si128(Within(bytes, '0', '9'), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')));
      const auto in_word = static_cast<uint32_t>(_mm_movemask_epi8(_mm_or_si128(letters, others)));
      if (in_word != 0xffff) return size + std::countr_one(in_word);
    }
#endif
    while (at + size != end && IsInWord(at[size])) ++size;
    return size;
  }

  // The text must outlive the symbols, and hold no zero byte.
  Symbol Intern(const char* at, uint32_t size, const char* end) {
    if (size > kKeyBytes || end - at < kKeyBytes) return symbols_.InternStable({at, size});
    Key key = LoadKey(at);
    const Key mask = LoadKey(&kMasks[kKeyBytes - size]);
    key = {key[0] & mask[0], key[1] & mask[1]};
    uint16_t& slot = slots_[(key[0] + key[1] * 3) * 0x9e3779b97f4a7c15 >> (64 - kSlotBits)];
    if (slot != 0 && entries_[slot].key[0] == key[0] && entries_[slot].key[1] == key[1]) {
      return entries_[slot].symbol;
    }
    if (slot == 0) slot = ++entry_count_;
    entries_[slot] = {key, symbols_.InternStable({at, size})};
    return entries_[slot].symbol;
  }

 private:
  static constexpr ptrdiff_t kKeyBytes = 16;
  static constexpr uint32_t kSlotBits = 10;
  static constexpr char kMasks[2 * kKeyBytes + 1] =
      "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

  using Key = std::array<uint64_t, 2>;  // A word's bytes, and then zeros.

  struct Entry {
    Key key;
    Symbol symbol;
  };

  static Key LoadKey(const char* at) {
    Key key;
    std::memcpy(&key, at, sizeof(key));
    return key;
  }

#ifdef __SSE2__
  // Moves the range to the bottom of the signed bytes, where one comparison finds it.
  static __m128i Within(__m128i bytes, char first, char last) {
    return _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(static_cast<char>(128 - first))),
                          _mm_set1_epi8(static_cast<char>(last - first - 127)));
  }
#endif

  Symbols& symbols_;
  // A word that collides takes over the slot's entry. Only the slots need zeroing.
  std::array<uint16_t, 1 << kSlotBits> slots_ = {};
  const std::unique_ptr<Entry[]> entries_ =
      std::make_unique_for_overwrite<Entry[]>((1 << kSlotBits) + 1);
  uint16_t entry_count_ = 0;
};

}  // namespace umber

#endif  // UMBER_BASE_WORD_READER_H_
