// A hash table of words that is built at compile time, for keywords and built-in names. It holds
// only a small number for each word, and its user keeps the words.
#ifndef UMBER_BASE_WORD_TABLE_H_
#define UMBER_BASE_WORD_TABLE_H_

#include <array>
#include <cstdint>
#include <string_view>

namespace umber {

// The table must stay well under half full, to keep searches short. Words must not be empty.
template <uint32_t kSlotBits>
class WordTable {
 public:
  static constexpr uint16_t kAbsent = 0xffff;

  constexpr WordTable() { slots_.fill(kAbsent); }

  constexpr void Insert(std::string_view word, uint32_t id) {
    uint32_t at = FirstSlot(word);
    while (slots_[at] != kAbsent) at = (at + 1) % kSlotCount;
    slots_[at] = static_cast<uint16_t>(id);
  }

  // Returns the first id that was inserted and that `is_match` accepts, or kAbsent. The hash
  // ignores the case of letters, so `is_match` may ignore it too.
  template <typename IsMatch>
  constexpr uint32_t Find(std::string_view word, IsMatch is_match) const {
    uint32_t at = FirstSlot(word);
    while (slots_[at] != kAbsent && !is_match(slots_[at])) at = (at + 1) % kSlotCount;
    return slots_[at];
  }

 private:
  static constexpr uint32_t kSlotCount = 1 << kSlotBits;

  // It looks at only four characters and the length.
  static constexpr uint32_t FirstSlot(std::string_view word) {
    const auto byte = [&](size_t at) { return uint32_t{static_cast<uint8_t>(word[at])}; };
    const size_t size = word.size();
    const uint32_t sample =
        byte(0) | byte(size / 2) << 8 | byte(size * 3 / 4) << 16 | byte(size - 1) << 24;
    return ((sample | 0x20202020) + static_cast<uint32_t>(size) * 0x1021) * 0x9e3779b1 >>
           (32 - kSlotBits);
  }

  std::array<uint16_t, kSlotCount> slots_ = {};
};

}  // namespace umber

#endif  // UMBER_BASE_WORD_TABLE_H_
