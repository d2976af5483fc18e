#include "base/line_table.h"

#include <algorithm>

#include "base/code_points.h"

namespace umber {

LineTable::LineTable(const Sources& sources) : sources_(sources) {
  for (const std::unique_ptr<SourceFile>& file : sources.files()) {
    const std::string_view text = file->text;
    starts_.push_back(file->base);
    for (uint32_t at = 0; at < text.size();) {
      const CodePoint c = FirstCodePoint(text.substr(at));
      at += c.size;
      const bool continues = c.value == '\r' && text.substr(at).starts_with('\n');
      if (IsLineBreak(c.value, sources.line_breaks) && !continues)
        starts_.push_back(file->base + at);
    }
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
