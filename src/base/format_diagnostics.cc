// Diagnostics as text for a terminal.
#include "base/format_diagnostics.h"

#include <algorithm>
#include <string_view>

#include "base/code_points.h"
#include "base/split.h"

namespace umber {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

// What a terminal would obey or hide: control characters, line separators, marks that reorder
// text, the byte-order mark, and bytes that are not UTF-8.
constexpr Range kUnsafe[] = {
    {0x00, 0x08},     {0x0A, 0x1F},     {0x7F, 0x9F},
    {0x061C, 0x061C}, {0x200E, 0x200F}, {0x2028, 0x202E},
    {0x2066, 0x2069}, {0xFEFF, 0xFEFF}, {CodePoint::kInvalid, CodePoint::kInvalid},
};

// The main blocks that terminals draw in no cell, and in two.
constexpr Range kZeroWidth[] = {
    {0x0300, 0x036F}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x200B, 0x200D},
    {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F},
};
constexpr Range kDoubleWidth[] = {
    {0x1100, 0x115F},   {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},
    {0xFE30, 0xFE6F},   {0xFF00, 0xFF60},   {0xFFE0, 0xFFE6},   {0x1F300, 0x1F64F},
    {0x1F680, 0x1F6FF}, {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD},
};

bool Contains(std::span<const Range> ranges, char32_t c) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [c](Range range) { return c >= range.first && c <= range.last; });
}

size_t Width(char32_t c) { return Contains(kZeroWidth, c) ? 0 : Contains(kDoubleWidth, c) ? 2 : 1; }

struct Label {
  std::string_view word;
  std::string_view style;
};

constexpr std::string_view kBold = "\x1b[1m";
constexpr std::string_view kPlain = "\x1b[0m";
constexpr Label kNoteLabel = {"note", "\x1b[1;36m"};
constexpr Label kSeverityLabels[] = {
    {"info", "\x1b[1;34m"},
    {"warning", "\x1b[1;35m"},
    {"error", "\x1b[1;31m"},
};

// What goes before the line, before the column, and after it. The index is a PlaceStyle.
constexpr std::string_view kPlaceMarks[][3] = {{":", ":", ""}, {"(", ",", ")"}, {" +", ":", ""}};

class Formatter {
 public:
  Formatter(std::string& out, bool color, PlaceStyle style)
      : out_(out), color_(color), style_(style) {}

  void Add(const Label& label, std::string_view message, const Location& location) {
    SetStyle(kBold);
    AddPlace(location);
    SetStyle(label.style);
    out_.append(label.word).append(": ");
    SetStyle(kPlain);
    AddMessage(message);
    if (location.line != 0 && !location.excerpt.empty()) AddExcerpt(location, label.style);
  }

 private:
  void SetStyle(std::string_view style) {
    if (color_) out_ += style;
  }

  void AddSafely(std::string_view text) {
    while (!text.empty()) {
      const CodePoint c = FirstCodePoint(text);
      out_ += Contains(kUnsafe, c.value) ? "\uFFFD" : text.substr(0, c.size);
      text.remove_prefix(c.size);
    }
  }

  void AddPlace(const Location& location) {
    if (location.file.empty() && location.line == 0) return;
    AddSafely(location.file);
    if (location.line != 0) {
      const auto& marks = kPlaceMarks[static_cast<int>(style_)];
      out_.append(marks[0]).append(std::to_string(location.line));
      out_.append(marks[1]).append(std::to_string(location.column)).append(marks[2]);
    }
    out_ += ": ";
  }

  // A message may have several lines.
  void AddMessage(std::string_view message) {
    do {
      AddSafely(TakeUntil(message, '\n'));
      out_ += '\n';
    } while (!message.empty());
  }

  void AddExcerpt(const Location& location, std::string_view style) {
    const std::string_view line = location.excerpt;
    const size_t begin = location.offset - location.excerpt_offset;
    const size_t end = std::min(begin + location.length, line.size());

    // Tabs are repeated below the line, so that any tab width lines up.
    std::string indent;
    std::string underline;
    uint32_t column = 1;
    for (size_t at = 0; at < std::min(std::max(begin, end), line.size());) {
      const CodePoint c = FirstCodePoint(line.substr(at));
      const bool is_before = at < begin;
      std::string& marks = is_before ? indent : underline;
      if (c.value == '\t') {
        marks += '\t';
      } else {
        marks.append(Width(c.value), is_before ? ' ' : '^');
      }
      column += is_before;
      at += c.size;
    }
    if (underline.find('^') == std::string::npos) underline = "^";

    const bool start_is_cut = column < location.column;
    if (start_is_cut) out_ += "...";
    AddSafely(line);
    out_.append(start_is_cut ? "\n   " : "\n").append(indent);
    SetStyle(style);
    out_ += underline;
    SetStyle(kPlain);
    out_ += '\n';
  }

  std::string& out_;
  bool color_;
  PlaceStyle style_;
};

}  // namespace

std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, bool color) {
  return FormatDiagnostics(diagnostics, color, PlaceStyle::kClang);
}

std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, bool color,
                              PlaceStyle style) {
  std::string text;
  Formatter formatter(text, color, style);
  for (const Diagnostic& diagnostic : diagnostics) {
    const Label& label = kSeverityLabels[static_cast<int>(diagnostic.severity)];
    formatter.Add(label, diagnostic.message, diagnostic.location);
    for (const Note& note : diagnostic.notes) {
      formatter.Add(kNoteLabel, note.message, note.location);
    }
  }
  return text;
}

}  // namespace umber
