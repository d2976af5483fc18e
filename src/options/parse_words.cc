#include "options/parse_words.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "base/split.h"

namespace umber::options {
namespace {

std::string_view SkipSpaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

bool ApplyValue(const Match& match, Value value) {
  std::string_view form = match.flag->value;
  if (form.find('|') != std::string_view::npos) {
    for (value.number = 0; !form.empty(); ++value.number) {
      if (TakeUntil(form, '|') == value.text) return match.apply(value);
    }
    return false;
  }
  if (!form.ends_with(",...")) return match.apply(value);
  while (!value.text.empty()) {
    if (!match.apply({.text = TakeUntil(value.text, ',')})) return false;
  }
  return true;
}

// Takes the values that the option's own word lacks from the front of `words`.
std::string TakeValues(const Match& match, std::string_view name,
                       std::span<const char* const>& words) {
  const Flag& flag = *match.flag;
  const size_t count = 1 + std::ranges::count(flag.value, ' ');
  std::vector<std::string_view> values;
  if (match.value && count == 1) {
    values.push_back(*match.value);
  } else if (match.value) {
    for (std::string_view rest = *match.value; !rest.empty(); rest = SkipSpaces(rest)) {
      values.push_back(TakeUntil(rest, ' '));
    }
  }
  for (; values.size() < count && !words.empty(); words = words.subspan(1)) {
    values.emplace_back(words.front());
  }
  if (values.size() != count || values[0].empty()) {
    return Concat("'", name == flag.short_name ? name : flag.name, "' needs a value: ", flag.value);
  }
  if (ApplyValue(match, {.text = values[0], .rest = std::span(values).subspan(1)})) return {};

  std::string given;
  for (const std::string_view value : values) given.append(given.empty() ? "" : " ").append(value);
  return Concat("invalid value '", given, "' for '", flag.name, " ", flag.value, "'");
}

std::string TakeOption(const Match& match, std::string_view word, WordSource source,
                       std::span<const char* const>& words, ParsedWords& parsed) {
  const std::string_view name = TakeUntil(word, '=');
  if (match.flag == nullptr) return Concat("unknown option '", name, "'");
  const Flag& flag = *match.flag;
  if (source.is_shader && flag.scope == Scope::kCommandLine) {
    return Concat("a shader cannot set '", name, "'");
  }
  if (!flag.refusal.empty()) return Concat("'", flag.name, "' ", flag.refusal);
  if (flag.scope == Scope::kWgsl) parsed.wgsl_option = flag.name;
  parsed.input_is_hlsl |= flag.is_dxcs();
  if (!flag.value.empty()) return TakeValues(match, name, words);
  if (match.value) return Concat("'", name, "' takes no value");
  match.apply({});
  return {};
}

std::string TakeInput(std::string_view word, WordSource source, ParsedWords& parsed) {
  if (source.is_shader) return Concat("unexpected '", word, "'");
  if (!parsed.input.empty()) {
    if (!parsed.earlier_inputs)
      return Concat("more than one input: '", parsed.input, "' and '", word, "'");
    parsed.earlier_inputs->push_back(parsed.input);
  }
  parsed.input = word;
  return {};
}

}  // namespace

Match::Match(std::string_view word) : word_(word), name_(word.substr(0, word.find('='))) {}

// DXC's options may start with a slash, and a value may follow in the same word, directly or after
// spaces, as in `-DNAME=1` and `-T ps_6_0`.
bool Match::Improves(const Flag& other) {
  const bool is_dxcs = other.is_dxcs();
  const size_t sign = is_dxcs ? 1 : 0;
  if (name_.substr(sign) == other.name.substr(sign) || name_ == other.short_name) {
    is_whole_name_ = true;
    value = name_ == word_ ? std::nullopt : std::optional(word_.substr(name_.size() + 1));
  } else if (!is_dxcs || other.value.empty()) {
    return false;
  } else if (word_.substr(0, word_.find(' ')) == other.short_name) {
    is_whole_name_ = true;
    value = SkipSpaces(word_.substr(other.short_name.size()));
  } else if (word_.substr(sign).starts_with(other.name.substr(sign)) &&
             (flag == nullptr || other.name.size() > flag->name.size())) {
    value = SkipSpaces(word_.substr(other.name.size()));
  } else {
    return false;
  }
  flag = &other;
  return true;
}

std::string ParseWords(std::span<const char* const> words, WordSource source, ParsedWords& parsed,
                       const std::function<void(Match&)>& search) {
  bool options_ended = false;
  bool has_empty_word = false;
  std::string problem;
  while (!words.empty() && problem.empty()) {
    const std::string_view word = words.front();
    words = words.subspan(1);
    if (word.empty()) {
      has_empty_word = true;
    } else if (options_ended || word.size() == 1 || (word[0] != '-' && word[0] != '/')) {
      problem = TakeInput(word, source, parsed);
    } else if (word == "--") {
      options_ended = true;
    } else {
      Match match(word);
      search(match);
      const bool is_path =
          word[0] == '/' && (match.flag == nullptr ||
                             (source.is_file != nullptr && source.is_file(std::string(word))));
      problem = is_path ? TakeInput(word, source, parsed)
                        : TakeOption(match, word, source, words, parsed);
    }
  }
  // DXC skips an empty word, which build scripts pass for an option that is off.
  if (problem.empty() && has_empty_word && !parsed.input_is_hlsl) return "an argument is empty";
  return problem;
}

std::vector<const char*> PointersTo(std::span<const std::string> words) {
  std::vector<const char*> pointers(words.size());
  std::ranges::transform(words, pointers.begin(), [](const auto& word) { return word.c_str(); });
  return pointers;
}

}  // namespace umber::options
