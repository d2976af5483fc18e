#include "cli/golden/diff.h"

#include <algorithm>
#include <cstddef>

#include "base/concat.h"

namespace umber::cli {
namespace {

constexpr size_t kContextLines = 2;
constexpr size_t kMaxShownLines = 60;
// Alignment takes memory that is quadratic in this.
constexpr int kMaxEdits = 3000;

using Lines = std::span<const std::string_view>;

struct Edit {
  char mark;  // '-', '+' or ' '.
  std::string_view line;
};

// Myers' greedy algorithm. The pairs come last first.
std::vector<LinePair> AlignByFewestEdits(Lines before, Lines after) {
  const int width = static_cast<int>(before.size());
  const int height = static_cast<int>(after.size());
  // reach[d][i] is the furthest x that d edits, i of them deletions, get to.
  std::vector<std::vector<int>> reach;
  const auto comes_by_insertion = [&](int d, int i) {
    return i == 0 || (i != d && reach[d - 1][i - 1] < reach[d - 1][i]);
  };
  const auto start_of = [&](int d, int i) {
    return d == 0 ? 0 : comes_by_insertion(d, i) ? reach[d - 1][i] : reach[d - 1][i - 1] + 1;
  };
  for (int d = 0; d <= kMaxEdits; ++d) {
    reach.emplace_back(d + 1);
    for (int i = 0; i <= d; ++i) {
      int x = start_of(d, i);
      int y = x + d - 2 * i;
      for (; x < width && y < height && before[x] == after[y]; ++x) ++y;
      reach[d][i] = x;
      if (x < width || y < height) continue;

      std::vector<LinePair> pairs;
      for (; d >= 0; --d) {
        for (x = reach[d][i]; x-- > start_of(d, i);) {
          y = x + d - 2 * i;
          pairs.push_back({static_cast<size_t>(x), static_cast<size_t>(y)});
        }
        if (!comes_by_insertion(d, i)) --i;
      }
      return pairs;
    }
  }
  return {};
}

bool IsNearChange(const std::vector<Edit>& edits, size_t index) {
  const size_t end = std::min(index + kContextLines + 1, edits.size());
  for (size_t i = index - std::min(index, kContextLines); i < end; ++i) {
    if (edits[i].mark != ' ') return true;
  }
  return false;
}

std::string ShowEdits(const std::vector<Edit>& edits) {
  std::string text;
  size_t line_number = 1;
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
  return text;
}

}  // namespace

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::vector<LinePair> AlignLines(Lines before, Lines after) {
  const size_t shorter = std::min(before.size(), after.size());
  std::vector<LinePair> pairs;
  size_t head = 0;
  for (; head < shorter && before[head] == after[head]; ++head) pairs.push_back({head, head});
  size_t tail = 0;
  while (head + tail < shorter && before.rbegin()[tail] == after.rbegin()[tail]) ++tail;

  const auto middle = [&](Lines lines) { return lines.subspan(head, lines.size() - head - tail); };
  const std::vector<LinePair> inner = AlignByFewestEdits(middle(before), middle(after));
  for (auto pair = inner.rbegin(); pair != inner.rend(); ++pair) {
    pairs.push_back({head + pair->before, head + pair->after});
  }
  for (; tail > 0; --tail) pairs.push_back({before.size() - tail, after.size() - tail});
  return pairs;
}

std::string Diff(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = SplitLines(before);
  const std::vector<std::string_view> new_lines = SplitLines(after);
  std::vector<Edit> edits;
  LinePair next = {0, 0};
  const auto edit_up_to = [&](LinePair end) {
    while (next.before < end.before) edits.push_back({'-', old_lines[next.before++]});
    while (next.after < end.after) edits.push_back({'+', new_lines[next.after++]});
  };
  for (const LinePair pair : AlignLines(old_lines, new_lines)) {
    edit_up_to(pair);
    edits.push_back({' ', old_lines[pair.before]});
    next = {pair.before + 1, pair.after + 1};
  }
  edit_up_to({old_lines.size(), new_lines.size()});
  return ShowEdits(edits);
}

std::string ColorDiff(std::string_view diff) {
  std::string text;
  for (const std::string_view line : SplitLines(diff)) {
    const int color = line[0] == '-' ? 31 : line[0] == '+' ? 32 : line[0] == '@' ? 36 : 0;
    text += color == 0 ? std::string(line)
                       : Concat("\x1b[", color, "m", line.substr(0, line.size() - 1), "\x1b[0m\n");
  }
  return text;
}

}  // namespace umber::cli
