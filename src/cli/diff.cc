#include "cli/diff.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/concat.h"

namespace umber::cli {
namespace {

constexpr size_t kContextLines = 2;
constexpr size_t kMaxShownLines = 60;
// Alignment is quadratic, so it looks only this far past the first difference.
constexpr size_t kMaxAlignedLines = 1000;

using Lines = std::span<const std::string_view>;

struct Edit {
  char mark;  // '-', '+' or ' '.
  std::string_view line;
};

// Each line keeps its line feed, so that a missing last one is a difference.
std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

// Adds the edits that keep a longest common subsequence.
void Align(Lines before, Lines after, std::vector<Edit>& edits) {
  // common[i][j] is the length of that subsequence for before[i...] and after[j...].
  std::vector common(before.size() + 1, std::vector<uint16_t>(after.size() + 1));
  for (size_t i = before.size(); i-- > 0;) {
    for (size_t j = after.size(); j-- > 0;) {
      common[i][j] = before[i] == after[j] ? common[i + 1][j + 1] + 1
                                           : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }
  for (size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    const bool have_both = i < before.size() && j < after.size();
    if (have_both && before[i] == after[j]) {
      edits.push_back({' ', before[i]});
      ++i;
      ++j;
    } else if (have_both ? common[i + 1][j] >= common[i][j + 1] : i < before.size()) {
      edits.push_back({'-', before[i++]});
    } else {
      edits.push_back({'+', after[j++]});
    }
  }
}

bool IsNearChange(const std::vector<Edit>& edits, size_t index) {
  const size_t end = std::min(index + kContextLines + 1, edits.size());
  for (size_t i = index - std::min(index, kContextLines); i < end; ++i) {
    if (edits[i].mark != ' ') return true;
  }
  return false;
}

// `line_number` is that of the first edit.
std::string ShowEdits(const std::vector<Edit>& edits, size_t line_number, bool is_complete) {
  std::string text;
  size_t shown = 0;
  bool in_hunk = false;
  for (size_t i = 0; i < edits.size(); ++i) {
    const Edit& edit = edits[i];
    const bool is_shown = IsNearChange(edits, i);
    if (is_shown) {
      if (++shown > kMaxShownLines) return text + "...\n";
      if (!in_hunk) text += Concat("@@ line ", line_number, "\n");
      text.append(1, edit.mark).append(edit.line);
      if (!edit.line.ends_with('\n')) text += " (no line feed)\n";
    }
    in_hunk = is_shown;
    line_number += edit.mark != '+';
  }
  return is_complete ? text : text + "...\n";
}

}  // namespace

std::string Diff(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = SplitLines(before);
  const std::vector<std::string_view> new_lines = SplitLines(after);
  const size_t same =
      std::mismatch(old_lines.begin(), old_lines.end(), new_lines.begin(), new_lines.end()).first -
      old_lines.begin();
  const size_t start = same - std::min(same, kContextLines);
  const auto window = [&](Lines lines) {
    return lines.subspan(start, std::min(lines.size() - start, kMaxAlignedLines));
  };

  std::vector<Edit> edits;
  Align(window(old_lines), window(new_lines), edits);
  const bool is_complete = std::max(old_lines.size(), new_lines.size()) - start <= kMaxAlignedLines;
  // Where the windows end, lines lack partners only because those are out of sight.
  if (!is_complete) edits.resize(kMaxAlignedLines / 2);
  return ShowEdits(edits, start + 1, is_complete);
}

}  // namespace umber::cli
