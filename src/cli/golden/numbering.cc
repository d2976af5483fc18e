#include "cli/golden/numbering.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/concat.h"
#include "cli/golden/diff.h"

namespace umber::cli {
namespace {

// The digits of a name, within a line.
struct NumberedName {
  size_t begin;
  size_t end;
  uint64_t number;
};

struct NumberedLine {
  std::string_view text;
  size_t scope;  // The module or function, within which a number means one thing.
  std::vector<NumberedName> names = {};
};

struct NumberedText {
  std::vector<NumberedLine> lines;
  std::set<uint64_t> reserved;  // Numbers of names that must stay as they are.
};

size_t EndOfWord(std::string_view text, size_t at) {
  while (at < text.size() && (absl::ascii_isalnum(text[at]) || text[at] == '_')) ++at;
  return at;
}

// Adds the range to the line's names, if it is a number as a writer would spell it.
void AddIfNumber(size_t begin, size_t end, NumberedLine& line) {
  uint32_t number = 0;
  const char* const text = line.text.data();
  const auto [stop, error] = std::from_chars(text + begin, text + end, number);
  if (error == std::errc() && stop == text + end && (text[begin] != '0' || end == begin + 1)) {
    line.names.push_back({begin, end, number});
  }
}

// The disassembler names a type after its parts' ids, as in `%_ptr_Input_7` and `%_struct_7`.
void AddIdsInTypeName(size_t begin, size_t end, NumberedLine& line) {
  std::string_view previous;
  std::string_view before_previous;
  while (begin < end) {
    const size_t stop = std::min(line.text.find('_', begin), end);
    if (previous == "struct" || previous == "arr" || previous == "runtimearr" ||
        before_previous == "ptr") {
      AddIfNumber(begin, stop, line);
    }
    before_previous = std::exchange(previous, line.text.substr(begin, stop - begin));
    begin = stop + 1;
  }
}

NumberedText FindSpirvIds(std::string_view text) {
  NumberedText found;
  size_t module = 0;  // Diagnostics precede the first.
  bool in_string = false;
  for (const std::string_view content : SplitLines(text)) {
    if (!in_string && content == "; SPIR-V\n") ++module;
    NumberedLine& line = found.lines.emplace_back(NumberedLine{content, module});
    for (size_t at = 0; module != 0 && at < content.size(); ++at) {
      if (content[at] == '\\') {
        ++at;
      } else if (content[at] == '"') {
        in_string = !in_string;
      } else if (content[at] == '%' && !in_string) {
        const bool is_type_name = content.substr(at).starts_with("%_");
        (is_type_name ? AddIdsInTypeName : AddIfNumber)(at + 1, EndOfWord(content, at + 1), line);
      }
    }
  }
  return found;
}

// Only locals are renamed: a name that is also seen outside a body, or as a member, is reserved.
NumberedText FindHlslTemporaries(std::string_view text) {
  NumberedText found;
  size_t function = 0;
  bool in_code = false;  // Diagnostics precede it.
  bool in_body = false;
  for (const std::string_view content : SplitLines(text)) {
    in_code |= content.starts_with("// dxc ") || content.starts_with("// fxc ");
    in_body &= !content.starts_with('}');
    NumberedLine& line = found.lines.emplace_back(NumberedLine{content, function});
    if (!in_code) continue;
    for (size_t at = 0; at < content.size(); at = EndOfWord(content, at) + 1) {
      if (content[at] == '_') AddIfNumber(at + 1, EndOfWord(content, at), line);
    }
    for (const NumberedName& name : line.names) {
      const bool is_member = name.begin >= 2 && content[name.begin - 2] == '.';
      const bool may_be_text = content.find('"') != std::string_view::npos;
      if (!in_body || is_member || may_be_text) found.reserved.insert(name.number);
    }
    if (!in_body && content.ends_with(") {\n") && content.find(": register(") == content.npos) {
      in_body = true;
      ++function;
    }
  }
  for (NumberedLine& line : found.lines) {
    std::erase_if(line.names,
                  [&](const NumberedName& name) { return found.reserved.contains(name.number); });
  }
  return found;
}

// The line with `spell(number)` for each number. SPIR-V's result ids are aligned on the right.
template <typename Spell>
std::string Respell(const NumberedLine& line, const Spell& spell) {
  std::string text;
  size_t done = 0;
  for (const NumberedName& name : line.names) {
    text.append(line.text.substr(done, name.begin - done)).append(spell(name.number));
    done = name.end;
  }
  text.append(line.text.substr(done));

  constexpr size_t kResultWidth = 12;
  const size_t indent = text.find_first_not_of(' ');
  if (!line.names.empty() && text[indent] == '%') {
    const size_t width = EndOfWord(text, indent + 1) - indent;
    text.replace(0, indent, kResultWidth - std::min(width, kResultWidth), ' ');
  }
  return text;
}

std::vector<std::string> WithoutNumbers(const NumberedText& text) {
  std::vector<std::string> lines;
  for (const NumberedLine& line : text.lines) {
    lines.push_back(Respell(line, [](uint64_t) { return "#"; }));
  }
  return lines;
}

using ScopedNumber = std::pair<size_t, uint64_t>;

// Lines that are equal but for their numbers vote on which old number each new one is.
std::map<ScopedNumber, uint64_t> MatchNumbers(const NumberedText& before,
                                              const NumberedText& after) {
  using Views = std::vector<std::string_view>;
  using Match = std::pair<ScopedNumber, uint64_t>;
  const std::vector<std::string> old_lines = WithoutNumbers(before);
  const std::vector<std::string> new_lines = WithoutNumbers(after);
  std::map<Match, size_t> votes;
  for (const LinePair pair : AlignLines(Views(old_lines.begin(), old_lines.end()),
                                        Views(new_lines.begin(), new_lines.end()))) {
    const NumberedLine& old_line = before.lines[pair.before];
    const NumberedLine& line = after.lines[pair.after];
    for (size_t i = 0; i < std::min(line.names.size(), old_line.names.size()); ++i) {
      ++votes[{{line.scope, line.names[i].number}, old_line.names[i].number}];
    }
  }
  std::multimap<size_t, Match, std::greater<>> ranked;
  for (const auto& [match, count] : votes) ranked.emplace(count, match);

  std::map<ScopedNumber, uint64_t> matches;
  std::set<ScopedNumber> taken;
  for (const auto& [count, match] : ranked) {
    const auto& [name, old_number] = match;
    if (matches.contains(name) || after.reserved.contains(old_number)) continue;
    if (taken.emplace(name.first, old_number).second) matches.insert(match);
  }
  return matches;
}

}  // namespace

std::string KeepNumbering(std::string_view path, std::string_view pinned, std::string_view actual) {
  const auto find = path.ends_with(".spvasm") ? FindSpirvIds
                    : path.ends_with(".hlsl") ? FindHlslTemporaries
                                              : nullptr;
  if (find == nullptr) return std::string(actual);
  const NumberedText before = find(pinned);
  const NumberedText after = find(actual);
  std::map<ScopedNumber, uint64_t> numbers = MatchNumbers(before, after);

  // A new name gets a number above all that its scope keeps.
  std::map<size_t, uint64_t> highest;
  for (const auto& [name, number] : numbers) {
    highest[name.first] = std::max(highest[name.first], number);
  }
  std::string text;
  for (const NumberedLine& line : after.lines) {
    text += Respell(line, [&](uint64_t number) {
      const auto [entry, is_new] = numbers.try_emplace({line.scope, number});
      if (is_new) {
        do entry->second = ++highest[line.scope];
        while (after.reserved.contains(entry->second));
      }
      return Concat(entry->second);
    });
  }
  return text;
}

}  // namespace umber::cli
