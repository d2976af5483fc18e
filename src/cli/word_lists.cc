#include "cli/word_lists.h"

#include <utility>

#include "base/saved_text.h"
#include "cli/console.h"
#include "cli/files.h"

namespace umber::cli {

std::optional<Diagnostic> ReadWordList(const std::string& path, std::string& text) {
  if (std::optional<Diagnostic> error = ReadFile(path, text)) return error;
  if (NormalizeSavedText(text) && text.find('\0') == std::string::npos) return std::nullopt;
  return FileError(path, "the file is neither UTF-8 text, nor UTF-16 with a byte-order mark");
}

std::vector<std::string> SplitWords(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  bool in_quotes = false;
  bool in_comment = false;
  for (const char c : text) {
    in_comment = c != '\n' && (in_comment || (c == '#' && !in_word));
    if (in_comment) continue;
    if (!in_quotes && (c == ' ' || c == '\t' || c == '\r' || c == '\n')) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == '"') {
      in_quotes = !in_quotes;
    } else {
      words.back() += c;
    }
  }
  return words;
}

std::optional<Diagnostic> ExpandResponseFiles(std::span<const char* const> given,
                                              std::vector<std::string>& words) {
  words.reserve(given.size());
  for (const char* word : given) {
    if (word[0] != '@') {
      words.emplace_back(word);
      continue;
    }
    std::string text;
    if (std::optional<Diagnostic> error = ReadWordList(word + 1, text)) return error;
    for (std::string& each : SplitWords(text)) words.push_back(std::move(each));
  }
  return std::nullopt;
}

}  // namespace umber::cli
