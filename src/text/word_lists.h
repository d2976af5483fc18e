// Finds which of a few lists has a word, by a table that is built at compile time.
#ifndef UMBER_TEXT_WORD_LISTS_H_
#define UMBER_TEXT_WORD_LISTS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "base/word_table.h"

namespace umber::text {

// In each list, a space follows each word. There should be over twice as many slots as words.
template <uint32_t kSlotBits>
class WordLists {
 public:
  static constexpr uint32_t kMaxListBytes = 1 << 13;

  // It takes up to seven lists, which must outlive it.
  constexpr explicit WordLists(std::span<const std::string_view> lists) : lists_(lists) {
    for (uint32_t number = 0; number < lists.size(); ++number) {
      const std::string_view list = lists[number];
      for (uint32_t start = 0, end = 0; start < list.size(); start = ++end) {
        // A list that is too long is read out of range here, which does not compile.
        while (list.data()[end < kMaxListBytes ? end : ~0U] != ' ') ++end;
        table_.Insert(list.substr(start, end - start), number * kMaxListBytes + start);
      }
    }
  }

  // Returns the start of the list that has the word, or null. `matches` is given a list's start and
  // one of its words that is as long, and may ignore the case of letters.
  template <typename Matches>
  const char* ListOf(std::string_view word, Matches matches) const {
    const uint32_t found = table_.Find(word, [&](uint32_t id) {
      const std::string_view list = lists_[id / kMaxListBytes];
      const std::string_view rest = list.substr(id % kMaxListBytes);
      return rest.size() > word.size() && rest[word.size()] == ' ' &&
             matches(list.data(), rest.substr(0, word.size()));
    });
    return found != table_.kAbsent ? lists_[found / kMaxListBytes].data() : nullptr;
  }
  const char* ListOf(std::string_view word) const {
    return ListOf(word, [&](const char*, std::string_view listed) { return listed == word; });
  }

 private:
  std::span<const std::string_view> lists_;
  WordTable<kSlotBits> table_;  // An id is a list's number, followed by a place in that list.
};

// What comes before the `3` or `2x3` of a vector's or a matrix's name. Empty if the word does not
// end in sizes from `least` to 4.
constexpr std::string_view BeforeShape(std::string_view word, char least) {
  const auto has_size_at = [&](size_t from_end) {
    return word.size() > from_end && word[word.size() - from_end] >= least &&
           word[word.size() - from_end] <= '4';
  };
  if (!has_size_at(1)) return {};
  const bool is_matrix = has_size_at(3) && word[word.size() - 2] == 'x';
  return word.substr(0, word.size() - (is_matrix ? 3 : 1));
}

}  // namespace umber::text

#endif  // UMBER_TEXT_WORD_LISTS_H_
