#include "dxc/side_outputs.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/concat.h"

namespace umber::dxc {
namespace {

bool HasAnyOf(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

// Puts a backslash before each of the `special` characters. Other backslashes, as in a Windows
// path, stand for themselves, and are doubled only where they precede such a character.
std::string Quote(std::string_view path, std::string_view special) {
  std::string quoted;
  size_t backslashes = 0;
  for (const char c : path) {
    if (special.find(c) != std::string_view::npos) quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted.append(c == '$' ? 2 : 1, c);
  }
  return quoted;
}

// Make matches a name that has a wildcard against the files, once it has unquoted the name.
std::string QuoteWildcards(std::string_view path) {
  if (!HasAnyOf(path, "*?[")) return std::string(path);
  return absl::StrReplaceAll(std::string(path),
                             {{"\\", "\\\\"}, {"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}});
}

std::string TargetText(std::string_view path) {
  // No backslash stops `=` from making an assignment, but a function's result comes too late to.
  std::string text = absl::StrReplaceAll(Quote(QuoteWildcards(path), " #:%"), {{"=", "$(or =)"}});
  if (text.ends_with('&')) text += ' ';  // `&:` is an operator.
  return text;
}

std::string PrerequisiteText(std::string_view path) {
  const bool may_be_assignment_operator = HasAnyOf(path.substr(0, 2), "=") && path[0] != '/';
  return (may_be_assignment_operator ? "./" : "") + Quote(QuoteWildcards(path), " #:");
}

}  // namespace

bool FitsInRule(std::string_view path) {
  const bool names_archive_member = path.ends_with(')') && HasAnyOf(path, "(");
  return !names_archive_member && !path.starts_with("~/") && !path.ends_with('\\') &&
         !path.ends_with(' ') && !HasAnyOf(path, ";|") &&
         std::ranges::none_of(path, [](char c) { return absl::ascii_iscntrl(c); });
}

std::string DependencyRule(std::string_view target,
                           std::span<const std::string_view> prerequisites) {
  std::string rule = TargetText(target) + ":";
  // `target: a=b` sets a variable, unless a word comes first. Make and Ninja both skip this one.
  if (!prerequisites.empty() && HasAnyOf(prerequisites[0], "=")) rule += " $^";
  std::string_view separator = " ";
  for (const std::string_view path : prerequisites) {
    rule.append(separator).append(PrerequisiteText(path));
    separator = " \\\n ";
  }
  return rule + "\n";
}

bool IsCIdentifier(std::string_view name) {
  // C and C++ allow letters beyond ASCII, as HLSL does.
  const auto fits = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || !absl::ascii_isascii(c);
  };
  return !name.empty() && !absl::ascii_isdigit(name.front()) && std::ranges::all_of(name, fits);
}

std::string ArrayDefinition(std::string_view name, std::string_view bytes) {
  constexpr size_t kBytesInLine = 12;
  constexpr char kDigits[] = "0123456789abcdef";
  std::string text = Concat("const unsigned char ", name, "[] = {");
  for (size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    const char item[] = {' ', '0', 'x', kDigits[byte >> 4], kDigits[byte & 0xF], ','};
    if (i % kBytesInLine == 0) text += "\n ";
    text.append(item, sizeof item);
  }
  return text + "\n};\n";
}

}  // namespace umber::dxc
