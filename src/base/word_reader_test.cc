#include "base/word_reader.h"

#include <gtest/gtest.h>

#include <cctype>
#include <string>
#include <vector>

namespace umber {
namespace {

TEST(WordReaderTest, EndsAtEachByteThatIsNotInAWord) {
  for (int byte = 0; byte < 256; ++byte) {
    const bool is_in_word = byte < 0x80 && (std::isalnum(byte) != 0 || byte == '_');
    for (const uint32_t place : {1, 15, 16, 17, 39}) {
      std::string text(40, 'x');
      text[place] = static_cast<char>(byte);
      EXPECT_EQ(WordReader::SizeAt(text.data(), text.data() + 40), is_in_word ? 40 : place) << byte;
    }
  }
}

TEST(WordReaderTest, AgreesWithTheSymbolsThroughCollisions) {
  std::string text;
  for (size_t i = 0; i < 5000; ++i) text += std::string(i % 18, 'a') + std::to_string(i) + " ";
  text += text + "last";
  Symbols symbols;
  WordReader reader(symbols);
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); at < end; ++at) {
    const uint32_t size = WordReader::SizeAt(at, end);
    ASSERT_EQ(symbols[reader.Intern(at, size, end)], std::string_view(at, size));
    at += size;
  }
}

}  // namespace
}  // namespace umber
