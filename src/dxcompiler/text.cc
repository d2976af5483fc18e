#include "dxcompiler/text.h"

#include <locale>
#include <type_traits>

#include "dxcompiler/abi.h"
#include "dxcompiler/system/system.h"

namespace umber::dxcompiler {
namespace {

struct ByteOrderMark {
  std::string_view bytes;
  uint32_t code_page;
};

// UTF-16's marks come last, since UTF-32's starts with one.
constexpr ByteOrderMark kMarks[] = {
    {"\xef\xbb\xbf", kUtf8}, {{"\xff\xfe\0\0", 4}, kUtf32}, {{"\0\0\xfe\xff", 4}, kUtf32BigEndian},
    {"\xff\xfe", kUtf16},    {"\xfe\xff", kUtf16BigEndian},
};

template <typename Unit>
const auto& Converter() {
  return std::use_facet<std::codecvt<Unit, char8_t, std::mbstate_t>>(std::locale::classic());
}

template <typename Unit>
std::optional<std::string> UnitsToUtf8(std::string_view bytes, bool is_big_endian) {
  if (bytes.size() % sizeof(Unit) != 0) return std::nullopt;
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (size_t i = 0; i < bytes.size(); ++i) {
    const size_t place = (is_big_endian ? ~i : i) % sizeof(Unit);
    units[i / sizeof(Unit)] |= uint32_t{static_cast<uint8_t>(bytes[i])} << 8 * place;
  }
  std::u8string text(units.size() * 4, 0);
  std::mbstate_t state = {};
  const Unit* read_end = nullptr;
  char8_t* written_end = nullptr;
  const Unit* const end = units.data() + units.size();
  Converter<Unit>().out(state, units.data(), end, read_end, text.data(), text.data() + text.size(),
                        written_end);
  if (read_end != end) return std::nullopt;
  return std::string(text.data(), written_end);
}

}  // namespace

std::optional<uint32_t> TakeByteOrderMark(std::string_view& bytes) {
  for (const ByteOrderMark& mark : kMarks) {
    if (!bytes.starts_with(mark.bytes)) continue;
    bytes.remove_prefix(mark.bytes.size());
    return mark.code_page;
  }
  return std::nullopt;
}

std::optional<std::string> ToUtf8(std::string_view bytes, uint32_t code_page) {
  switch (code_page) {
    case kUtf8: return std::string(bytes);
    case kUtf16:
    case kUtf16BigEndian: return UnitsToUtf8<char16_t>(bytes, code_page == kUtf16BigEndian);
    case kUtf32:
    case kUtf32BigEndian: return UnitsToUtf8<char32_t>(bytes, code_page == kUtf32BigEndian);
    default: return LocalTextToUtf8(bytes, code_page);
  }
}

std::optional<std::string> ToUtf8(std::wstring_view text) { return ToUtf8(BytesOf(text), kWide); }

std::optional<std::wstring> ToWide(std::string_view utf8) {
  using Unit = std::conditional_t<kWide == kUtf16, char16_t, char32_t>;
  const std::u8string text(utf8.begin(), utf8.end());
  std::basic_string<Unit> units(text.size(), 0);
  std::mbstate_t state = {};
  const char8_t* read_end = nullptr;
  Unit* written_end = nullptr;
  const char8_t* const end = text.data() + text.size();
  Converter<Unit>().in(state, text.data(), end, read_end, units.data(), units.data() + units.size(),
                       written_end);
  if (read_end != end) return std::nullopt;
  return std::wstring(units.data(), written_end);
}

std::string_view BytesOf(std::wstring_view text) {
  return {reinterpret_cast<const char*>(text.data()), text.size() * sizeof(wchar_t)};
}

}  // namespace umber::dxcompiler
