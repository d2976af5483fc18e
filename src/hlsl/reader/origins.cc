#include "hlsl/reader/origins.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"

namespace umber::hlsl::reader {

const SourceFile& Origins::AddFile(std::string name, std::string text, SourceOffset included_at) {
  const SourceFile& source = sources_.Add(std::move(name), std::move(text));
  files_.push_back({&source, included_at});
  return source;
}

ExpansionId Origins::AddExpansion(const Token& macro_name) {
  // Past this many, a macro within another gets no note of its own, and so takes no memory.
  constexpr size_t kMaxRecorded = 1 << 20;
  if (expansions_.size() >= kMaxRecorded && macro_name.expansion != ExpansionId::kNone)
    return macro_name.expansion;
  expansions_.push_back(
      {macro_name.symbol, macro_name.offset, macro_name.expansion, OutermostOffset(macro_name)});
  return ExpansionId{static_cast<uint32_t>(expansions_.size() - 1)};
}

Origins::File& Origins::FileAt(SourceOffset offset) {
  const SourceFile& last = *files_[last_file_].source;
  if (offset - last.base >= last.text.size()) {
    const auto base = [](const File& file) { return file.source->base; };
    last_file_ = std::ranges::upper_bound(files_, offset, {}, base) - files_.begin() - 1;
  }
  return files_[last_file_];
}

uint32_t Origins::RealLineAt(SourceOffset offset) {
  File& file = FileAt(offset);
  const uint32_t position = offset - file.source->base;
  const auto [first, last] = std::minmax({position, file.counted_to});
  const std::string_view text(file.source->text.data(), last);
  uint32_t breaks = 0;
  for (size_t at = first; (at = text.find('\n', at)) != text.npos; ++at) ++breaks;
  file.line = position >= file.counted_to ? file.line + breaks : file.line - breaks;
  file.counted_to = position;
  return file.line;
}

void Origins::RenumberFrom(SourceOffset offset, uint32_t number, std::string name) {
  sources_.AddLineMark({offset, int64_t{number} - RealLineAt(offset), std::move(name)});
}

Origins::Line Origins::LineAt(SourceOffset offset) {
  const uint32_t real = RealLineAt(offset);
  if (const LineMark* mark = sources_.LineMarkAt(offset)) {
    return {mark->name, static_cast<uint32_t>(real + mark->shift)};
  }
  return {FileAt(offset).source->name, real};
}

Diagnostics& Origins::Report(Severity severity, const Token& token, std::string message) {
  constexpr uint32_t kMaxNotes = 6;
  diagnostics_.Report(severity, Span::At(token.offset), std::move(message));
  if (token.offset == kNoOffset) return diagnostics_;

  // Of a long chain, the innermost macros and the outermost are shown.
  uint32_t depth = 0;
  for (ExpansionId id = token.expansion; id != ExpansionId::kNone; ++depth) {
    const Expansion& expansion = expansions_[Index(id)];
    id = expansion.parent;
    if (depth >= kMaxNotes && id != ExpansionId::kNone) continue;
    diagnostics_.Note(Span::At(expansion.offset),
                      Concat("in the expansion of '", symbols_[expansion.macro], "'"));
  }
  SourceOffset include = FileAt(OutermostOffset(token)).included_at;
  for (uint32_t i = 0; i < kMaxNotes && include != kNoOffset; ++i) {
    diagnostics_.Note(Span::At(include), "in the file included here");
    include = FileAt(include).included_at;
  }
  return diagnostics_;
}

Diagnostics& Origins::Error(const Token& token, std::string message) {
  return Report(Severity::kError, token, std::move(message));
}

}  // namespace umber::hlsl::reader
