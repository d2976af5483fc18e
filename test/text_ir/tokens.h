// The tokens of text IR, for its parser.
#ifndef UMBER_TEST_TEXT_IR_TOKENS_H_
#define UMBER_TEST_TEXT_IR_TOKENS_H_

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/strings/charconv.h"
#include "base/diagnostics.h"

namespace umber::core::text {

// The number that all of `text` spells, if there is one.
template <typename Number>
std::optional<Number> ToNumber(std::string_view text) {
  Number number = 0;
  const char* const end = text.data() + text.size();
  const auto is_whole = [&](auto read) { return read.ec == std::errc() && read.ptr == end; };
  // Not every standard library's from_chars reads floats.
  if constexpr (std::is_floating_point_v<Number>) {
    if (is_whole(absl::from_chars(text.data(), end, number))) return number;
  } else {
    if (is_whole(std::from_chars(text.data(), end, number))) return number;
  }
  return std::nullopt;
}

// A token is a word (perhaps with a sigil), a quoted string, a line feed or one other byte. Only
// the first error is reported, and after it the input seems to have ended, so parsers just go on.
class Tokens {
 public:
  Tokens(const SourceFile& file, Diagnostics& diagnostics);

  std::span<const std::string_view> all() const { return tokens_; }
  bool failed() const { return failed_; }

  // Both give an empty token at the end.
  std::string_view Peek() const { return next_ < tokens_.size() ? tokens_[next_] : end_; }
  std::string_view Take();

  bool Accept(std::string_view text);
  void Expect(std::string_view text);
  bool AtLineEnd() const { return Peek().empty() || Peek() == "\n"; }
  void ExpectLineEnd();
  // Moves to the next line of a `{ }` block, or past its end and returns false.
  bool NextInBlock();

  uint32_t Number(uint32_t least = 0, uint32_t most = UINT32_MAX);
  // The number after `keyword`, if that comes next.
  std::optional<uint32_t> NumberAfter(std::string_view keyword, uint32_t most = UINT32_MAX);

  // The enumerator whose name comes next. On failure, the first.
  template <typename Enum>
  Enum Choose(std::span<const std::string_view> names) {
    return static_cast<Enum>(ChooseIndex(names));
  }

  // Reports "expected WHAT" at a token of this file.
  void Fail(std::string_view token, std::string_view what);
  Span SpanOf(std::string_view token) const;

 private:
  uint32_t ChooseIndex(std::span<const std::string_view> names);

  const SourceFile& file_;
  Diagnostics& diagnostics_;
  std::vector<std::string_view> tokens_;
  std::string_view end_;
  size_t next_ = 0;
  bool failed_ = false;
};

}  // namespace umber::core::text

#endif  // UMBER_TEST_TEXT_IR_TOKENS_H_
