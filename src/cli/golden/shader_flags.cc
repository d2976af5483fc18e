#include "cli/golden/shader_flags.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/concat.h"
#include "base/saved_text.h"
#include "base/split.h"

namespace umber::cli {
namespace {

constexpr std::string_view kFlagsPrefix = "// flags:";
constexpr std::string_view kBlanks = " \t\r";

std::string_view SkipAny(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

// Tells options from prose about a variable that is named `flags`.
bool StartsWithOption(std::string_view text) {
  text = SkipAny(text, kBlanks);
  constexpr std::string_view kEnDash = "\xE2\x80\x93";
  if (text.starts_with(kEnDash))
    text.remove_prefix(kEnDash.size() - 1);
  else if (!text.starts_with('-') && !text.starts_with('/'))
    return false;
  text = SkipAny(text.substr(1), "-");
  return !text.empty() && absl::ascii_isalpha(text.front());
}

// `text` is a comment, or a line that may be inside one.
bool IsNearMiss(std::string_view text) {
  const std::string lower =
      absl::AsciiStrToLower(std::string(SkipAny(SkipAny(SkipAny(text, kBlanks), "/*#!"), kBlanks)));
  const bool is_code = lower.find(';') != std::string::npos;
  if (!lower.starts_with("flag") || is_code) return false;
  std::string_view rest = lower;
  rest.remove_prefix(lower.starts_with("flags") ? 5 : 4);
  const bool is_marked = text.starts_with('/') || SkipAny(rest, kBlanks).starts_with(':');
  const std::string_view words = SkipAny(rest, " \t:=");
  return is_marked && words.size() < rest.size() && StartsWithOption(words);
}

// Where the first token of code is.
size_t FindCode(std::string_view source) {
  std::string_view rest = source;
  while (true) {
    rest = SkipAny(rest, " \t\r\n");
    if (rest.starts_with("//")) {
      TakeUntil(rest, '\n');
    } else if (const size_t end = rest.starts_with("/*") ? rest.find("*/", 2) : rest.npos;
               end != rest.npos) {
      rest.remove_prefix(end + 2);
    } else {
      return source.size() - rest.size();
    }
  }
}

}  // namespace

std::string ApplyFlags(const std::vector<std::string>& words, Arguments& arguments) {
  return ParseArguments(options::PointersTo(words), Origin::kShader, arguments);
}

std::string ParseShaderFlags(std::string_view source, Arguments& arguments) {
  std::string text(source);
  NormalizeSavedText(text);
  const char* const code = text.data() + FindCode(text);
  source = text;
  for (size_t number = 1; !source.empty(); ++number) {
    std::string_view line = TakeUntil(source, '\n');
    const size_t comment = std::min(line.find("//"), line.find("/*"));
    if (comment != std::string_view::npos) line.remove_prefix(comment);

    std::string problem;
    if (line.starts_with(kFlagsPrefix)) {
      line.remove_prefix(kFlagsPrefix.size());
      if (line.data() > code && !StartsWithOption(line)) continue;
      problem =
          ApplyFlags(absl::StrSplit(std::string(line), absl::ByAnyChar(" \t\r"), absl::SkipEmpty()),
                     arguments);
    } else if (IsNearMiss(line)) {
      problem = Concat("to set options, start the comment with exactly '", kFlagsPrefix, "'");
    }
    if (!problem.empty()) return Concat("line ", number, ": ", problem);
  }
  return {};
}

}  // namespace umber::cli
