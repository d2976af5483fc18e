#include "hlsl/reader/warnings.h"

#include <algorithm>

#include "base/concat.h"
#include "base/split.h"

namespace umber::hlsl::reader {
namespace {

using std::string_view_literals::operator""sv;

enum class Standing : uint8_t {
  kUsual,
  kAdvice,  // `-WX` leaves it a warning, since DXC would not fail such a build.
  kFault,   // An error, unless an option names it.
};

struct Row {
  std::string_view name;
  std::string_view group;
  Standing standing;

  // From the widest to the narrowest.
  std::array<std::string_view, 3> names() const {
    return {standing == Standing::kFault ? name : "everything", group.empty() ? name : group, name};
  }
};

constexpr Row kRows[] = {
#define UMBER_ROW(enumerator, name, group, standing) {name, group, Standing::standing},
    UMBER_HLSL_WARNINGS(UMBER_ROW)
#undef UMBER_ROW
};

bool Lists(const std::vector<std::string>& list, std::string_view prefix, std::string_view name) {
  return std::ranges::any_of(list, [&](std::string_view item) {
    return item.starts_with(prefix) && item.substr(prefix.size()) == name;
  });
}

bool IsErrorByDefault(const Row& row, const HlslReadOptions& options) {
  return row.standing == Standing::kFault ||
         (row.standing == Standing::kUsual && options.warnings_are_errors);
}

bool IsError(const Row& row, const HlslReadOptions& options) {
  bool is_error = IsErrorByDefault(row, options);
  for (const std::string_view name : row.names()) {
    if (Lists(options.disabled_warnings, "error=", name)) is_error = false;
    if (Lists(options.enabled_warnings, "error=", name)) is_error = true;
  }
  return is_error;
}

bool IsOn(const Row& row, const HlslReadOptions& options) {
  bool is_on = true;
  for (const std::string_view name : row.names()) {
    if (Lists(options.disabled_warnings, "", name)) is_on = false;
    is_on |= Lists(options.enabled_warnings, "", name) ||
             Lists(options.enabled_warnings, "error=", name);
  }
  return is_on;
}

std::string_view TakeWord(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(" \""));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace

Warnings::Warnings(const HlslReadOptions& options, Origins& origins)
    : options_(options), origins_(origins) {
  const bool names_any = !options.disabled_warnings.empty() || !options.enabled_warnings.empty();
  for (size_t i = 0; i < initial_.size(); ++i) {
    const Row& row = kRows[i];
    const bool is_error = names_any ? IsError(row, options) : IsErrorByDefault(row, options);
    initial_[i] = is_error ? Level::kError : Level::kWarning;
    if (names_any && !IsOn(row, options)) initial_[i] = Level::kOff;
  }
}

// dxc diagnostic push | pop | (ignored | warning | error | fatal) "-WNAME"
void Warnings::TakePragma(std::string_view text, uint32_t position) {
  const std::string_view owner = TakeWord(text);
  if (!IsOneOf(owner, "dxc"sv, "clang"sv, "GCC"sv) || TakeWord(text) != "diagnostic") return;
  const std::string_view verb = TakeWord(text);
  Levels levels = changes_.empty() ? initial_ : changes_.back().levels;
  if (verb == "push") return pushed_.push_back(levels);
  if (verb == "pop" && !pushed_.empty()) {
    levels = pushed_.back();
    pushed_.pop_back();
  } else if (IsOneOf(verb, "ignored"sv, "warning"sv, "error"sv, "fatal"sv)) {
    TakeUntil(text, '"');
    const std::string_view option = TakeUntil(text, '"');
    if (!option.starts_with("-W")) return;
    for (size_t i = 0; i < levels.size(); ++i) {
      const Row& row = kRows[i];
      if (std::ranges::count(row.names(), option.substr(2)) == 0) continue;
      // As in DXC, `-WX` still applies to what a pragma makes a warning.
      const bool is_error =
          verb != "warning" || (row.standing != Standing::kFault && IsError(row, options_));
      levels[i] = verb == "ignored" ? Level::kOff : is_error ? Level::kError : Level::kWarning;
    }
  }
  changes_.push_back({position, levels});
}

bool Warnings::Report(Warn kind, const Token& token, std::string_view message,
                      uint32_t position) const {
  const auto after = std::ranges::upper_bound(changes_, position, {}, &Change::from);
  const Level level = (after == changes_.begin() ? initial_ : after[-1].levels)[Index(kind)];
  const bool is_fault = level == Level::kError && kRows[Index(kind)].standing == Standing::kFault;
  if (level == Level::kOff || (!options_.warnings && !is_fault)) return false;
  origins_.Report(level == Level::kError ? Severity::kError : Severity::kWarning, token,
                  Concat(message, " [-W", kRows[Index(kind)].name, "]"));
  return true;
}

}  // namespace umber::hlsl::reader
