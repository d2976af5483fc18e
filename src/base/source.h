// Source text, and positions in it.
#ifndef UMBER_BASE_SOURCE_H_
#define UMBER_BASE_SOURCE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/code_points.h"
#include "umber/diagnostic.h"

namespace umber {

// A byte position. The files of one module share a single range of offsets, so an offset also
// names its file.
using SourceOffset = uint32_t;
inline constexpr SourceOffset kNoOffset = ~SourceOffset{0};

struct Span {
  SourceOffset begin = kNoOffset;
  SourceOffset end = kNoOffset;

  // Stands for the word or character that starts at `offset`.
  static constexpr Span At(SourceOffset offset) { return {offset, offset}; }
};

struct SourceFile {
  std::string name;
  std::string text;
  SourceOffset base = 0;  // The offset of the first byte.
};

// From `offset` on, a file's lines are reported with other numbers, under another name.
struct LineMark {
  SourceOffset offset;
  int64_t shift;  // What to add to a line's real number.
  std::string name;
};

// The files that a module was read from. The first starts at offset 0.
class Sources {
 public:
  // The file never moves, so views of its text stay valid.
  const SourceFile& Add(std::string name, std::string text);

  const std::vector<std::unique_ptr<SourceFile>>& files() const { return files_; }
  const SourceFile& FileAt(SourceOffset offset) const;

  void AddLineMark(LineMark mark);
  // The mark in force at an offset, or null.
  const LineMark* LineMarkAt(SourceOffset offset) const;

  // A span with no offset gives the first file's name alone.
  Location Locate(Span span) const;

  LineBreaks line_breaks = LineBreaks::kUnicode;  // Of all the files.

 private:
  std::vector<std::unique_ptr<SourceFile>> files_;
  std::vector<LineMark> line_marks_;  // In order of offset.
};

}  // namespace umber

#endif  // UMBER_BASE_SOURCE_H_
