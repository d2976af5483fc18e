// Reading UTF-8 one code point at a time.
#ifndef UMBER_BASE_CODE_POINTS_H_
#define UMBER_BASE_CODE_POINTS_H_

#include <cstdint>
#include <cstring>
#include <string_view>

namespace umber {

struct CodePoint {
  static constexpr char32_t kInvalid = ~char32_t{0};

  char32_t value;
  uint32_t size;  // In bytes.
};

// The first code point of `text`, which is not empty. A byte that starts no well-formed sequence
// (surrogates and overlong forms are ill-formed) is kInvalid, with size 1.
constexpr CodePoint FirstCodePoint(std::string_view text) {
  constexpr CodePoint kBadByte = {CodePoint::kInvalid, 1};
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1};

  const uint32_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC0 || lead >= 0xF8 || text.size() < size) return kBadByte;
  char32_t value = lead & (0x7F >> size);
  for (uint32_t i = 1; i < size; ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    if ((byte & 0xC0) != 0x80) return kBadByte;
    value = value << 6 | (byte & 0x3F);
  }
  const char32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < least || value > 0x10FFFF || is_surrogate) return kBadByte;
  return {value, size};
}

// Skips ASCII bytes above '\r', which can be no line break, eight at a time where it can.
inline const char* SkipPlainText(const char* at, const char* end) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  for (uint64_t bytes = 0; end - at >= 8; at += 8) {
    std::memcpy(&bytes, at, 8);
    if ((((bytes - kEachByte * ('\r' + 1)) | bytes) & kEachByte * 0x80) != 0) break;
  }
  while (at != end && static_cast<signed char>(*at) > '\r') ++at;
  return at;
}

// What ends a line: Unicode's list, as in WGSL, or only CR and LF, as in C.
enum class LineBreaks : uint8_t { kUnicode, kC };

// CR followed by LF is a single break.
constexpr bool IsLineBreak(char32_t c, LineBreaks breaks = LineBreaks::kUnicode) {
  if (breaks == LineBreaks::kC) return c == '\n' || c == '\r';
  return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

struct LineBreak {
  size_t begin;
  size_t end;

  bool exists() const { return begin != end; }
};

// The first from `at` on. If there is none, it is empty and at the text's end.
inline LineBreak FindLineBreak(std::string_view text, size_t at, LineBreaks breaks) {
  for (;;) {
    at = SkipPlainText(text.data() + at, text.data() + text.size()) - text.data();
    if (at == text.size()) return {at, at};
    const CodePoint c = FirstCodePoint(text.substr(at));
    if (IsLineBreak(c.value, breaks))
      return {at, at + (text.substr(at).starts_with("\r\n") ? 2 : c.size)};
    at += c.size;
  }
}

}  // namespace umber

#endif  // UMBER_BASE_CODE_POINTS_H_
