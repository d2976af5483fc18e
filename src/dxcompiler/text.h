// Conversions between code pages. Each returns nothing if its input is not valid.
#ifndef UMBER_DXCOMPILER_TEXT_H_
#define UMBER_DXCOMPILER_TEXT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace umber::dxcompiler {

// Removes a byte-order mark, and returns the code page that it stands for.
std::optional<uint32_t> TakeByteOrderMark(std::string_view& bytes);

// UTF-8 is passed on unchecked, since shaders have Latin-1 in their comments.
std::optional<std::string> ToUtf8(std::string_view bytes, uint32_t code_page);
std::optional<std::string> ToUtf8(std::wstring_view text);

std::optional<std::wstring> ToWide(std::string_view utf8);

std::string_view BytesOf(std::wstring_view text);

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_TEXT_H_
