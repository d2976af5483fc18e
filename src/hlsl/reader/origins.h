// How each token came to be where it is: through which macros, and which includes.
#ifndef UMBER_HLSL_READER_ORIGINS_H_
#define UMBER_HLSL_READER_ORIGINS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/compiler.h"
#include "base/diagnostics.h"
#include "hlsl/reader/token.h"

namespace umber::hlsl::reader {

class Origins {
 public:
  struct Line {
    std::string_view file;
    uint32_t number;
  };

  Origins(Sources& sources, const Symbols& symbols, Diagnostics& diagnostics)
      : sources_(sources), symbols_(symbols), diagnostics_(diagnostics), expansions_(1) {
    sources.line_breaks = LineBreaks::kC;
  }

  // `included_at` is kNoOffset for a file that nothing includes.
  const SourceFile& AddFile(std::string name, std::string text, SourceOffset included_at);
  ExpansionId AddExpansion(const Token& macro_name);

  // Makes the line that starts at `offset` have this number, in a file of this name.
  void RenumberFrom(SourceOffset offset, uint32_t number, std::string name);

  // Where the token is written, or else the outermost macro that it comes from.
  SourceOffset OutermostOffset(const Token& token) const {
    return token.expansion == ExpansionId::kNone ? token.offset
                                                 : expansions_[Index(token.expansion)].outermost;
  }

  // After `#line`. It is quick when the offset is near the last one asked for in that file.
  Line LineAt(SourceOffset offset);

  // Reports at the token, with a note for each macro and include on the way to it.
  UMBER_COLD Diagnostics& Report(Severity severity, const Token& token, std::string message);
  UMBER_COLD Diagnostics& Error(const Token& token, std::string message);
  Diagnostics& diagnostics() const { return diagnostics_; }
  bool failed() const { return diagnostics_.failed(); }

 private:
  struct Expansion {
    Symbol macro;
    SourceOffset offset;
    ExpansionId parent;
    SourceOffset outermost;
  };

  struct File {
    const SourceFile* source;
    SourceOffset included_at;  // For the first time.
    uint32_t counted_to = 0;   // A position in the text, and its line.
    uint32_t line = 1;
  };

  File& FileAt(SourceOffset offset);
  uint32_t RealLineAt(SourceOffset offset);

  Sources& sources_;
  const Symbols& symbols_;
  Diagnostics& diagnostics_;
  std::vector<Expansion> expansions_;
  std::vector<File> files_;
  size_t last_file_ = 0;  // The one that FileAt last gave.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_ORIGINS_H_
