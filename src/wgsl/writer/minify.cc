#include "wgsl/writer/minify.h"

#include <cstdint>
#include <string_view>

#include "base/word_reader.h"

namespace umber::wgsl::writer {
namespace {

// Whether two characters would become one token, or start a comment, if they touched.
bool WouldJoin(char left, char right) {
  const auto is_in_word = [](char c) { return IsInWord(c) || static_cast<uint8_t>(c) >= 0x80; };
  if (is_in_word(left)) return is_in_word(right);
  const char pair[] = {left, right, ' '};
  return std::string_view("-- && /* >= ").find(pair, 0, 3) != std::string_view::npos;
}

}  // namespace

void SqueezeSpaces(std::string& text) {
  size_t size = 0;
  bool follows_space = false;
  for (const char c : text) {
    if (c == ' ' || c == '\n') {
      follows_space = size != 0;
      continue;
    }
    if (follows_space && WouldJoin(text[size - 1], c)) text[size++] = ' ';
    if (c == '}' && text[size - 1] == ',') --size;
    text[size++] = c;
    follows_space = false;
  }
  text.resize(size);
  text += '\n';
}

}  // namespace umber::wgsl::writer
