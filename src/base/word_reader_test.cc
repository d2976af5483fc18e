#include "base/word_reader.h"

#include <gtest/gtest.h>

#include <cctype>
#include <string>

#include "base/symbols.h"

namespace umber {
namespace {

TEST(WordReaderTest, EndsAtEachByteThatIsNotInAWord) {
  for (int byte = 0; byte < 256; ++byte) {
    const bool is_in_word = byte < 0x80 && (std::isalnum(byte) != 0 || byte == '_');
    for (const uint32_t place : {1, 15, 16, 17, 39}) {
      std::string text(40, 'x');
      text[place] = static_cast<char>(byte);
      EXPECT_EQ(TextEnd(text).WordSizeAt(text.data()), is_in_word ? 40 : place) << byte;
    }
  }
}

TEST(WordReaderTest, RecallsTheRightNumberThroughCollisions) {
  std::string text;
  for (size_t i = 0; i < 5000; ++i) text += std::string(i % 18, 'a') + std::to_string(i) + " ";
  text += text + "last";
  Symbols symbols;
  WordCache<8> cache;
  const TextEnd end(text);
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view word(&text[at], end.WordSizeAt(&text[at]));
    const auto intern = [&] { return Index(symbols.InternStable(word)); };
    ASSERT_EQ(symbols[Symbol{cache.Recall(word, end, intern)}], word);
    at += word.size();
  }
}

TEST(WordReaderTest, RemembersAnyNumberButZero) {
  const std::string text = "word" + std::string(20, ' ');
  WordCache<4> cache;
  uint32_t calls = 0;
  for (const uint32_t expected : {0, 1, 1}) {
    EXPECT_EQ(cache.Recall({text.data(), 4}, TextEnd(text), [&] { return calls++; }), expected);
  }
}

}  // namespace
}  // namespace umber
