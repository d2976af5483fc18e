// A row of the option tables, and what rows are written with.
#ifndef UMBER_CLI_OPTION_H_
#define UMBER_CLI_OPTION_H_

#include <charconv>
#include <span>
#include <string_view>

#include "cli/arguments.h"

namespace umber::cli {

// What follows an option.
struct OptionValue {
  std::string_view text;
  int choice = 0;  // For an option whose value is one of a list, its position there.
  std::span<const std::string_view> rest = {};  // Of several values, those after `text`.
};

struct Option {
  std::string_view name;  // With one dash, it is DXC's, and is about HLSL input.
  std::string_view short_name;
  // Empty for a switch, `a|b` for one of a list, and otherwise a placeholder for each value.
  std::string_view value;
  Origin widest_origin;
  std::string_view help;  // Empty if the help leaves it out.
  // Returns whether the value is acceptable.
  bool (*apply)(Arguments&, OptionValue);

  bool is_dxcs() const { return name[1] != '-'; }
};

inline constexpr Origin kCommandOnly = Origin::kCommandLine;
inline constexpr Origin kShaderToo = Origin::kShader;

std::span<const Option> WgslOptions();
std::span<const Option> DxcOptions();

template <typename Number>
bool ParseNumber(std::string_view text, Number& number, int base = 10) {
  const char* end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, number, base);
  return parsed.ec == std::errc() && parsed.ptr == end;
}

template <typename Field, typename Setting>
bool Set(Field& field, Setting setting) {
  field = static_cast<Field>(setting);
  return true;
}

}  // namespace umber::cli

#endif  // UMBER_CLI_OPTION_H_
