#include "base/source.h"

#include <algorithm>
#include <utility>

#include "base/code_points.h"
#include "base/word_reader.h"

namespace umber {
namespace {

// How many code points of a line an excerpt shows before and after the place that it is about.
constexpr uint32_t kExcerptBefore = 100;
constexpr uint32_t kExcerptAfter = 120;

bool IsWordCharacter(char32_t c) {
  if (c < 0x80) return IsInWord(static_cast<char>(c));
  const bool is_blank = IsLineBreak(c) || c == 0x200E || c == 0x200F || c == 0xFEFF;
  return c != CodePoint::kInvalid && !is_blank;
}

// The size of the word, or else the character, that starts `text`.
uint32_t WordSize(std::string_view text) {
  uint32_t size = 0;
  while (size < text.size()) {
    const CodePoint c = FirstCodePoint(text.substr(size));
    if (!IsWordCharacter(c.value)) return size == 0 ? c.size : size;
    size += c.size;
  }
  return size;
}

// The offset `count` code points after `offset`, or the end of the line if that comes first.
uint32_t AdvanceInLine(std::string_view text, uint32_t offset, uint32_t count) {
  for (; count != 0 && offset < text.size(); --count) {
    const CodePoint c = FirstCodePoint(text.substr(offset));
    if (IsLineBreak(c.value)) break;
    offset += c.size;
  }
  return offset;
}

// Sets the line, column and excerpt from `location.offset`.
void FindLine(std::string_view text, LineBreaks breaks, Location& location) {
  uint32_t line_start = 0;
  location.line = 1;
  location.column = 1;
  LineBreak next = FindLineBreak(text, 0, breaks);
  for (; next.exists() && next.end <= location.offset;
       next = FindLineBreak(text, next.end, breaks)) {
    ++location.line;
    line_start = static_cast<uint32_t>(next.end);
  }
  for (size_t at = line_start; at < std::min<size_t>(location.offset, next.begin);
       ++location.column) {
    at += FirstCodePoint(text.substr(at)).size;
  }
  const uint32_t shown_before = std::min(location.column - 1, kExcerptBefore);
  const uint32_t begin = AdvanceInLine(text, line_start, location.column - 1 - shown_before);
  const uint32_t end = AdvanceInLine(text, begin, shown_before + kExcerptAfter);
  location.excerpt = text.substr(begin, end - begin);
  location.excerpt_offset = begin;
}

}  // namespace

const SourceFile& Sources::Add(std::string name, std::string text) {
  SourceOffset base = 0;
  if (!files_.empty()) {
    // The gap of one byte gives the end of each file an offset of its own.
    base = files_.back()->base + static_cast<SourceOffset>(files_.back()->text.size()) + 1;
  }
  files_.push_back(
      std::make_unique<SourceFile>(SourceFile{std::move(name), std::move(text), base}));
  return *files_.back();
}

const SourceFile& Sources::FileAt(SourceOffset offset) const {
  const auto after = std::partition_point(files_.begin(), files_.end(),
                                          [&](const auto& file) { return file->base <= offset; });
  return **(after - 1);
}

void Sources::AddLineMark(LineMark mark) {
  const auto place = std::ranges::lower_bound(line_marks_, mark.offset, {}, &LineMark::offset);
  if (place != line_marks_.end() && place->offset == mark.offset) {
    *place = std::move(mark);
  } else {
    line_marks_.insert(place, std::move(mark));
  }
}

const LineMark* Sources::LineMarkAt(SourceOffset offset) const {
  const auto after = std::ranges::upper_bound(line_marks_, offset, {}, &LineMark::offset);
  if (after == line_marks_.begin() || after[-1].offset < FileAt(offset).base) return nullptr;
  return &after[-1];
}

Location Sources::Locate(Span span) const {
  Location location;
  if (files_.empty()) return location;
  if (span.begin == kNoOffset) {
    location.file = files_.front()->name;
    return location;
  }

  const SourceFile& file = FileAt(span.begin);
  const std::string_view text = file.text;
  const auto size = static_cast<uint32_t>(text.size());

  location.file = file.name;
  location.offset = std::min(span.begin - file.base, size);
  const bool has_end = span.end > span.begin && span.end != kNoOffset;
  location.length = has_end ? std::min(span.end - span.begin, size - location.offset)
                            : WordSize(text.substr(location.offset));
  FindLine(text, line_breaks, location);
  if (const LineMark* mark = LineMarkAt(span.begin)) {
    location.file = mark->name;
    location.line = static_cast<uint32_t>(location.line + mark->shift);
  }
  return location;
}

}  // namespace umber
