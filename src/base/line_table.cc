#include "base/line_table.h"

#include <algorithm>

#include "base/code_points.h"

namespace umber {

LineTable::LineTable(const Sources& sources) : sources_(sources) {
  for (const std::unique_ptr<SourceFile>& file : sources.files()) {
    LineBreak found = {};
    do {
      starts_.push_back(file->base + static_cast<SourceOffset>(found.end));
      found = FindLineBreak(file->text, found.end, sources.line_breaks);
    } while (found.exists());
  }
}

LineTable::Position LineTable::At(SourceOffset offset) const {
  const SourceFile& file = sources_.FileAt(offset);
  const auto after = std::ranges::upper_bound(starts_, offset);
  const int64_t line = after - std::ranges::lower_bound(starts_, file.base);
  const LineMark* mark = sources_.LineMarkAt(offset);
  return {mark != nullptr ? mark->name : file.name,
          static_cast<uint32_t>(line + (mark != nullptr ? mark->shift : 0)), offset - after[-1] + 1,
          mark != nullptr};
}

}  // namespace umber
