// Applies the words of a command line to a target, by option tables.
#ifndef UMBER_OPTIONS_PARSE_WORDS_H_
#define UMBER_OPTIONS_PARSE_WORDS_H_

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "options/option.h"

namespace umber::options {

// What the words say besides their options' values.
struct ParsedWords {
  std::string input;  // The last one.
  // If it is absent, a second input is an error.
  std::optional<std::vector<std::string>> earlier_inputs;
  bool input_is_hlsl = false;
  std::string_view wgsl_option;  // One that was given, and that HLSL has no use for.
};

struct WordSource {
  bool is_shader = false;  // The words are from a `// flags:` comment.
  // Tells a path from an option of DXC's that starts with a slash. It may be null.
  bool (*is_file)(const std::string& path) = nullptr;
};

// Finds the option that a word names. A whole name beats a prefix, and a long prefix a short one.
class Match {
 public:
  explicit Match(std::string_view word);

  // The table's rows set `target`, or a base class of it.
  void Search(const auto& table, auto& target) {
    // A table has only DXC's options, or none of them.
    if (is_whole_name_ || (word_[1] == '-' && table[0].flag.is_dxcs())) return;
    for (const auto& row : table) {
      if (!MayMatch(row.flag) || !Improves(row.flag)) continue;
      apply = [&row, &target](Value given) {
        return (row.convert == nullptr || row.convert(given)) && row.apply(target, given);
      };
      if (is_whole_name_) return;
    }
  }

  const Flag* flag = nullptr;
  std::optional<std::string_view> value;  // The part of the word that follows the name.
  std::function<bool(Value)> apply;

 private:
  // A quick test, which most rows fail. So does one with no name.
  bool MayMatch(const Flag& other) const {
    const size_t last = other.name.size() - 1;
    return (last < word_.size() && other.name[last] == word_[last]) || !other.short_name.empty();
  }
  bool Improves(const Flag& other);

  std::string_view word_;  // At least two characters.
  std::string_view name_;  // Up to its first `=`.
  bool is_whole_name_ = false;
};

// `search` offers each option's word to the tables. Returns what is wrong, or an empty string.
std::string ParseWords(std::span<const char* const> words, WordSource source, ParsedWords& parsed,
                       const std::function<void(Match&)>& search);

// The words in the form that `main` gets them.
std::vector<const char*> PointersTo(std::span<const std::string> words);

}  // namespace umber::options

#endif  // UMBER_OPTIONS_PARSE_WORDS_H_
