#include "base/saved_text.h"

#include <cstdint>
#include <locale>
#include <optional>
#include <string_view>

namespace umber {
namespace {

// `bytes` start with a byte-order mark.
std::optional<std::string> Utf16ToUtf8(std::string_view bytes) {
  const size_t high = bytes[0] == '\xfe' ? 0 : 1;
  std::u16string units;
  for (size_t i = 2; i + 1 < bytes.size(); i += 2) {
    units += static_cast<char16_t>(static_cast<uint8_t>(bytes[i + high]) << 8 |
                                   static_cast<uint8_t>(bytes[i + 1 - high]));
  }
  using Converter = std::codecvt<char16_t, char8_t, std::mbstate_t>;
  std::u8string text(units.size() * 3, 0);
  std::mbstate_t state = {};
  const char16_t* read_end = nullptr;
  char8_t* written_end = nullptr;
  const Converter::result result =
      std::use_facet<Converter>(std::locale::classic())
          .out(state, units.data(), units.data() + units.size(), read_end, text.data(),
               text.data() + text.size(), written_end);
  if (result != Converter::ok || bytes.size() % 2 != 0) return std::nullopt;
  return std::string(text.data(), written_end);
}

void ReplaceLoneCarriageReturns(std::string& text) {
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
}

}  // namespace

bool NormalizeSavedText(std::string& text) {
  bool is_valid = true;
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    std::optional<std::string> converted = Utf16ToUtf8(text);
    is_valid = converted.has_value();
    text = std::move(converted).value_or("");
  } else if (text.starts_with("\xef\xbb\xbf")) {
    text.erase(0, 3);
  }
  ReplaceLoneCarriageReturns(text);
  return is_valid;
}

}  // namespace umber
