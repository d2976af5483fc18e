// `@FILE` on a command line.
#include <utility>

#include "cli/arguments.h"
#include "cli/files.h"

namespace umber::cli {

void SplitWords(std::string_view text, std::list<std::string>& words) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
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
}

std::string ExpandResponseFiles(std::vector<const char*>& words, std::list<std::string>& storage) {
  std::vector<const char*> expanded;
  for (const char* word : words) {
    if (word[0] != '@') {
      expanded.push_back(word);
      continue;
    }
    std::string text;
    if (const std::optional<Diagnostic> error = ReadFile(word + 1, text)) return error->message;
    std::list<std::string> found;
    SplitWords(text, found);
    for (const std::string& each : found) expanded.push_back(each.c_str());
    storage.splice(storage.end(), found);
  }
  words = std::move(expanded);
  return {};
}

}  // namespace umber::cli
